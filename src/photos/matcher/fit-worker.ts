import { answerJobs } from "../worker-pool.js";
import { fitMatcher } from "./fit-matcher.js";

answerJobs(fitMatcher);
