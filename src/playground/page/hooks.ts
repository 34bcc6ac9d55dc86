// The page's ties to the browser around it: its address, its shortcuts and its theme.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { readFragment, writeFragment } from "./fragment";
import type { Scene } from "./scene";
import { redo, type State, undo, type Update } from "./state";

/** Browsers refuse more than a few changes of address a second. */
const ADDRESS_DELAY = 400;

export function writeAddress(state: State): void {
  try {
    history.replaceState(null, "", writeFragment(state));
  } catch {
    // A page inside a notebook has no address of its own.
  }
}

/** The state, kept in step with the URL's fragment once the user has changed something. */
export function useAddressedState(scenes: Scene[]): [State, Update] {
  const [first] = useState(() => readFragment(location.hash, scenes));
  const [state, update] = useState(first);
  useLayoutEffect(() => {
    if (state === first) return;
    const timer = setTimeout(writeAddress, ADDRESS_DELAY, state);
    return () => clearTimeout(timer);
  }, [state]);
  useLayoutEffect(() => {
    addEventListener("hashchange", () => update(readFragment(location.hash, scenes)));
    addEventListener("keydown", (event) => {
      const typing =
        event.target instanceof Element && event.target.matches("textarea, [type=search]");
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !typing) {
        event.preventDefault();
        update(event.shiftKey ? redo : undo);
      }
    });
  }, []);
  return [state, update];
}

/** Whether the page is dark: as the system is, until the user says otherwise. */
export function useDark(): [boolean, (dark: boolean) => void] {
  const [system] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [dark, setDark] = useState(system.matches);
  useEffect(() => system.addEventListener("change", () => setDark(system.matches)), []);
  document.documentElement.classList.toggle("dark", dark);
  return [dark, setDark];
}
