import type { LabelledDetection } from "./labels.ts";

/**
 * §5.1.4: each detection gives the λ below which its right candidate wins, or a wrong one does.
 * The result is the λ with the best F. `errors` counts those that the search never doubted, too.
 */
export function fitLambda(detections: readonly LabelledDetection[], errors: number): number {
  const thresholds = detections.flatMap(({ detection, outcome }) => {
    const perEdit = detection.alternatives.map(({ score, channelCost, edits }) => (score + channelCost) / edits);
    if (outcome === "other" || perEdit.length === 0 || (outcome === "typed" && detection.rivalScore > 0)) return [];
    return outcome === "typed"
      ? { lambda: Math.max(...perEdit), right: false }
      : { lambda: perEdit[outcome], right: true };
  });
  let best = { lambda: 0, f: 0 };
  let truePositives = 0;
  for (const [index, { lambda, right }] of thresholds.sort((a, b) => b.lambda - a.lambda).entries()) {
    truePositives += Number(right);
    const f = (2 * truePositives) / (index + 1 + errors);
    if (f > best.f) best = { lambda, f };
  }
  return Number(best.lambda.toFixed(2));
}
