import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { Console } from "./shell/console.js";

const root = document.getElementById("console");
if (root) createRoot(root).render(<Console />);
