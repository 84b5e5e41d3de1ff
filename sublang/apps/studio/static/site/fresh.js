// Loads the page again if a cache has given one of an older build. It imports nothing, so that it
// runs even where the other scripts no longer fit together.

const response = await fetch("python/archives.json", { cache: "no-cache" }).catch(() => null);
const latest = await response?.json().catch(() => null);
const [{ type }] = performance.getEntriesByType("navigation");
const isOld = latest && new URL(import.meta.url).search !== `?${latest.version}`;
if (isOld && type !== "reload") location.reload();
