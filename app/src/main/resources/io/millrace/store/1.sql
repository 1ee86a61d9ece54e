-- Times are epoch milliseconds. Each body is a record as JSON; a sample's is also gzipped.

CREATE TABLE job (
  id <serial> PRIMARY KEY,
  cluster TEXT NOT NULL,
  name TEXT NOT NULL,
  memory TEXT,
  standing TEXT,
  UNIQUE (cluster, name)
);

CREATE TABLE sample (
  job BIGINT NOT NULL REFERENCES job (id),
  at BIGINT NOT NULL,
  slots BIGINT NOT NULL,
  arrivals_per_second DOUBLE PRECISION,
  delay_millis BIGINT,
  body <bytes> NOT NULL,
  PRIMARY KEY (job, at)
);
-- Charts read this alone, and so never the pages that hold the bodies.
CREATE INDEX sample_figures ON sample (job, at, slots, arrivals_per_second, delay_millis);

CREATE TABLE stretch (
  job BIGINT NOT NULL REFERENCES job (id),
  at BIGINT NOT NULL,
  watched_millis BIGINT NOT NULL,
  rescales BIGINT NOT NULL,
  slot_hours DOUBLE PRECISION NOT NULL,
  late_share DOUBLE PRECISION,
  slots_for_peak BIGINT,
  PRIMARY KEY (job, at)
);

CREATE TABLE decision (
  job BIGINT NOT NULL REFERENCES job (id),
  at BIGINT NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX decision_by_time ON decision (job, at);

CREATE TABLE outcome (
  job BIGINT NOT NULL REFERENCES job (id),
  at BIGINT NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX outcome_by_time ON outcome (job, at);

CREATE TABLE notice (
  job BIGINT NOT NULL REFERENCES job (id),
  at BIGINT NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX notice_by_time ON notice (job, at);

-- Who may act on each job. The holder raises beat for as long as it lives.
CREATE TABLE control (
  cluster TEXT NOT NULL,
  name TEXT NOT NULL,
  holder TEXT,
  beat BIGINT NOT NULL,
  mode TEXT NOT NULL,
  brake TEXT NOT NULL,
  rescaling_since BIGINT,
  PRIMARY KEY (cluster, name)
);

-- One row, with the brake that a new job starts with.
CREATE TABLE fleet (brake TEXT NOT NULL);
INSERT INTO fleet VALUES ('NONE');
