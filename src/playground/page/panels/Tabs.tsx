import type { ComponentChildren } from "preact";
import type { Props } from "../analysis";
import { set, TABS } from "../state";

export function Tabs({ state, update, children }: Props & { children: ComponentChildren }) {
  const onKeyDown = (event: KeyboardEvent) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const tab = move && TABS.at((TABS.indexOf(state.tab) + move) % TABS.length);
    if (!tab) return;
    update(set({ tab }));
    document.getElementById(tab)?.focus();
  };
  return (
    <section class="card lesson">
      <div role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
        {TABS.map((tab) => (
          <button
            id={tab}
            role="tab"
            aria-selected={tab === state.tab}
            tabIndex={tab === state.tab ? 0 : -1}
            onClick={() => update(set({ tab }))}
          >
            {tab}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-labelledby={state.tab} tabIndex={0}>
        {children}
      </div>
    </section>
  );
}
