import { outdated, steps, view } from "../store/result.ts";
import { choose, field } from "../store/work.ts";
import { Tabs } from "../ui/Tabs.tsx";
import { leading, offers, tabs } from "./tabs.ts";
import "./details.css";

const display = field("view");

export function Details() {
  const shown = view.value;
  const offered = tabs.filter((tab) => offers(tab, shown));
  const tab = offered.find(({ id }) => id === display.value?.tab) ?? leading(offered, shown);
  return (
    <div class="details" data-stale={outdated.value && !steps.blank.value}>
      {tab && (
        <Tabs label="Result" tabs={offered} selected={tab.id} onSelect={(id) => choose("view", "tab", id)}>
          <div class="fades">{"part" in tab ? <tab.Panel /> : shown && <tab.Panel view={shown} />}</div>
        </Tabs>
      )}
    </div>
  );
}
