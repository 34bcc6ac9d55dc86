// A dialog in which to paste or edit the graph as an edge list.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Props } from "../analysis";
import { readEdgeList, writeEdgeList } from "../edgeList";
import { count, messageOf } from "../format";
import { replaceGraph } from "../state";

export function Paste({ state, update, close }: Props & { close: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const text = useRef<HTMLTextAreaElement>(null);
  const [trouble, setTrouble] = useState("");
  useLayoutEffect(() => {
    dialog.current?.showModal();
    if (text.current) text.current.value = writeEdgeList(state.graph);
    text.current?.select();
  }, []);

  const use = () => {
    try {
      const graph = readEdgeList(text.current?.value ?? "");
      const size = `${count(graph.nodes.length, "node")} and ${count(graph.links.length, "link")}`;
      update(replaceGraph(graph, `Read ${size}.`));
      dialog.current?.close();
    } catch (error) {
      setTrouble(messageOf(error));
    }
  };
  return (
    <dialog ref={dialog} aria-labelledby="paste-title" onClose={close}>
      <h2 id="paste-title">Paste links</h2>
      <p class="note">
        One link a line: source, target and perhaps a weight, with spaces, commas or tabs between
        them. A name alone is a node.
      </p>
      <textarea ref={text} aria-label="Edge list" rows={12} spellcheck={false} />
      <p class="trouble" role="alert">
        {trouble}
      </p>
      <div class="buttons">
        <button onClick={() => dialog.current?.close()}>Cancel</button>
        <button class="primary" onClick={use}>
          Use this graph
        </button>
      </div>
    </dialog>
  );
}
