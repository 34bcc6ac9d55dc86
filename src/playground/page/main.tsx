import { render } from "preact";
import { App } from "./App";
import { loadEngine } from "./engine";
import { messageOf } from "./format";
import { readScenes } from "./scene";

const root = document.getElementById("app") ?? document.body;

loadEngine()
  .then((engine) => {
    const scenes = readScenes(document.getElementById("scenes")?.textContent ?? "");
    render(<App engine={engine} scenes={scenes} />, root);
  })
  .catch((error: unknown) => {
    root.textContent = `The playground could not start: ${messageOf(error)}`;
  });
