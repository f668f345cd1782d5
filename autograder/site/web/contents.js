// What this build of the site holds: {editions, jupyterlite, python, helpers}. See build.py.

/** Fetch past the browser's cache, which may still hold the site as it was before an update. */
export async function fetchNewest(path) {
  const response = await fetch(new URL(`../${path}`, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} gave error ${response.status}`);
  return response;
}

export const siteContents = async () => (await fetchNewest("course/contents.json")).json();
