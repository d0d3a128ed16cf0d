import type { Sababu } from "../../app/open-sababu.js";
import type { Api } from "../api.js";
import { compressReplies } from "../console/compress-replies.js";
import { pageRoutes } from "../console/page-routes.js";
import { settingsRoutes } from "../console/settings-routes.js";
import { signInRoutes } from "../console/sign-in-routes.js";
import { staticRoutes } from "../console/static-routes.js";

export function consoleRoutes(api: Api, sababu: Sababu): void {
  compressReplies(api);
  staticRoutes(api);
  signInRoutes(api, sababu);
  pageRoutes(api, sababu);
  settingsRoutes(api, sababu);
}
