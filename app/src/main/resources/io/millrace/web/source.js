// Where results come from: the server, or the page itself when it is a report.

const embedded = document.getElementById("results");

/** A report's results by path; null in the live dashboard. */
export const saved = embedded && JSON.parse(embedded.textContent);

const PATIENCE_MILLIS = 20_000;

/** Fails with a sentence for the user. */
export async function read(path, query = []) {
  if (saved) {
    if (!(path in saved)) throw new Error("This report has no such page.");
    return saved[path];
  }
  // Relative to the page, which a proxy may serve under any path, and without its credentials.
  const url = `${location.origin}${location.pathname}api/${path}?${new URLSearchParams(query)}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MILLIS) }).catch(() => {
    throw new Error(
      "Millrace does not answer. If it has ended, 'millrace serve' shows what it recorded.",
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
