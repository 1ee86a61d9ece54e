-- Times are epoch milliseconds. Each body is a record as JSON; a sample's is also gzipped.

CREATE TABLE job (
  id INTEGER PRIMARY KEY,
  cluster TEXT NOT NULL,
  name TEXT NOT NULL,
  memory TEXT,
  standing TEXT,
  UNIQUE (cluster, name)
);

CREATE TABLE sample (
  job INTEGER NOT NULL REFERENCES job (id),
  at INTEGER NOT NULL,
  slots INTEGER NOT NULL,
  arrivals_per_second REAL,
  delay_millis INTEGER,
  body BLOB NOT NULL,
  PRIMARY KEY (job, at)
);
-- Charts read this alone, and so never the pages that hold the bodies.
CREATE INDEX sample_figures ON sample (job, at, slots, arrivals_per_second, delay_millis);

CREATE TABLE stretch (
  job INTEGER NOT NULL REFERENCES job (id),
  at INTEGER NOT NULL,
  watched_millis INTEGER NOT NULL,
  rescales INTEGER NOT NULL,
  slot_hours REAL NOT NULL,
  late_share REAL,
  slots_for_peak INTEGER,
  PRIMARY KEY (job, at)
);

CREATE TABLE decision (
  job INTEGER NOT NULL REFERENCES job (id),
  at INTEGER NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX decision_by_time ON decision (job, at);

CREATE TABLE outcome (
  job INTEGER NOT NULL REFERENCES job (id),
  at INTEGER NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX outcome_by_time ON outcome (job, at);

CREATE TABLE notice (
  job INTEGER NOT NULL REFERENCES job (id),
  at INTEGER NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX notice_by_time ON notice (job, at);
