import { candidate, outcome } from "../store/result.ts";
import { edit } from "../store/work.ts";
import { Button } from "../ui/Button.tsx";
import { capitalised, numeral } from "../ui/count.ts";

/** Goes through a learner's results, when it has several. */
export function Candidates() {
  const { candidates = [], total = 0, view } = outcome.value ?? {};
  if (candidates.length < 2) return null;
  const noun = view?.traits.lexicon ? "grammar" : "result";
  const go = (step: number) =>
    edit({ candidate: (candidate.value + step + candidates.length) % candidates.length });
  return (
    <div class="figure-tools candidates" data-runners={!!candidates[1]?.witness}>
      <Button label={`Previous ${noun}`} icon="previous" bare onClick={() => go(-1)} />
      <span role="status">
        {capitalised(noun)} {candidate.value + 1} of {numeral(total)}
        {total > candidates.length && <span class="hint"> (the first {candidates.length} are here)</span>}
      </span>
      <Button label={`Next ${noun}`} icon="next" bare onClick={() => go(1)} />
    </div>
  );
}
