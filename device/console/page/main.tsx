import { render } from "preact";
import { App } from "./app.tsx";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/views.css";

render(<App />, document.querySelector("#app") ?? document.body);
