import type { Sababu } from "../../app/open-sababu.js";
import type { Api } from "../api.js";

export function photoRoutes(_api: Api, _sababu: Sababu): void {}
