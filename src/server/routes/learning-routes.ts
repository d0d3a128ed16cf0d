import type { Sababu } from "../../app/open-sababu.js";
import type { Api } from "../api.js";

export function learningRoutes(_api: Api, _sababu: Sababu): void {}
