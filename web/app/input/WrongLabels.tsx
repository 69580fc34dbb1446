import { removeOverruled } from "../store/filing.ts";
import { learning, outcome, overruled } from "../store/result.ts";
import { choose } from "../store/work.ts";
import { Button } from "../ui/Button.tsx";
import { count, numeral } from "../ui/count.ts";
import { Notice } from "../ui/Notice.tsx";

/** More than anyone scrolls through. The editors mark them all. */
const maxListed = 200;

/** The lines that the result overrules, or the offer of a far smaller model that would overrule a few. */
export function WrongLabels() {
  const lines = overruled.value;
  const offer = !learning.fault && outcome.value?.offer;
  if (offer) {
    return (
      <Notice text={offer}>
        <Button label="Allow wrong labels" onClick={() => choose("settings", "errors", "auto")} />
      </Notice>
    );
  }
  if (lines.length === 0) return null;
  const one = lines.length === 1;
  return (
    <Notice text={`${count(lines.length, "label")} ${one ? "seems" : "seem"} wrong.`}>
      <Button
        once
        label={one ? "Remove it" : "Remove them"}
        disabled={learning.running}
        onClick={removeOverruled}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be in reach of the keyboard */}
      <ul class="overruled" aria-label="Overruled lines" tabIndex={0}>
        {lines.slice(0, maxListed).map(({ source, line, text, positive }) => (
          <li key={`${source} ${line} ${text}`}>
            <code>{text}</code>
            <span>
              {positive ? "example" : "counter-example"}, line {line}
            </span>
          </li>
        ))}
        {lines.length > maxListed && <li>and {numeral(lines.length - maxListed)} more</li>}
      </ul>
    </Notice>
  );
}
