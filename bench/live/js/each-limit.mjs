/** Awaits `work(item, index)` for every item, `atOnce` at a time. */
export async function eachLimit(items, atOnce, work) {
  const left = items.entries();
  const worker = async () => {
    for (const [index, item] of left) await work(item, index);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}
