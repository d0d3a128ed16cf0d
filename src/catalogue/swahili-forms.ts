const SUBJECT = "ni|tu|mu?|a|wa|u|i|li|ya|ki|vi|zi|ku|pa";
const RELATIVE = "ye|yo|lo|cho|vyo|zo|o";
const OBJECT = "ya|i|li|zi|wa|ji";

const AFFIRMS = new RegExp(
  `^(?:ku|hu|ma?|me|mi|n|ny|ki|vi|ch|vy|wa|(?:${SUBJECT})(?:me(?:sha)?|na|li|ki|ka)(?:${RELATIVE})?(?:${OBJECT})?)?$`,
);
const DENIES = new RegExp(`^(?:(?:si|ha(?:${SUBJECT})?)(?:ja|ku)?|(?:${SUBJECT})si(?:${RELATIVE}))(?:${OBJECT})?$`);

type Root = { root: string; denied: boolean };

/** The roots that a Swahili verb or adjective could have, longest first: "hayajanyauka" denies "nyauka". */
export function swahiliRootsOf(written: string): Root[] {
  return Array.from({ length: Math.max(written.length - 2, 0) }, (_, cut) => cut).flatMap((cut): Root[] => {
    const [prefix, root] = [written.slice(0, cut), written.slice(cut)];
    // A bare short root is as likely a name, or a word of another language.
    if (AFFIRMS.test(prefix)) return prefix === "" && root.length < 4 ? [] : [{ root, denied: false }];
    // In the present tense a denied verb ends in -i.
    return DENIES.test(prefix) ? [root, root.replace(/i$/, "a")].map((each) => ({ root: each, denied: true })) : [];
  });
}
