import { fileURLToPath } from "node:url";
import { API, ModuleKind, SymbolFlags, type Type } from "typescript/sync";

const ENTRY = fileURLToPath(new URL("../../../dist/index.d.ts", import.meta.url));
const WRAPPERS = new Set(["Promise", "AsyncIterable", "AsyncGenerator", "Iterable", "Array", "ReadonlyArray"]);
const OPAQUE = new Set(["AbortSignal", "Uint8Array", "Date", "Error"]);
const DEEPEST = 4;

/** A line for each export, and for each member, argument, option and result that can be reached from one. */
export function librarySurface(): string[] {
  const api = new API();
  try {
    const program = api.createProgram([ENTRY], { strict: true, module: ModuleKind.NodeNext, types: ["node"] });
    const { checker } = program.getProject();
    const exported = checker.getExportsOfModule(checker.getSymbolOfSourceFile(ENTRY)).map((alias) => {
      const symbol = alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      const isType = symbol.flags & (SymbolFlags.TypeAlias | SymbolFlags.Class);
      return {
        name: alias.name,
        type: isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol),
      };
    });
    const named = new Set(exported.map(({ type }) => type.id));
    const lines = new Set<string>();
    const walked = new Set<string>();

    function walk(path: string, type: Type, depth: number): void {
      lines.add(`library ${path}`);
      // Exported types and the settings have lines of their own.
      if (depth > DEEPEST || (depth > 0 && named.has(type.id)) || /^Config|\.config$/.test(path)) return;
      if (walked.has(`${path} ${type.id}`)) return;
      walked.add(`${path} ${type.id}`);
      if (type.isUnionType()) for (const each of type.getTypes()) walk(path, each, depth);
      if (!type.isObjectType() && !type.isIntersectionType()) return;
      const name = type.getSymbol()?.name ?? "";
      if (WRAPPERS.has(name)) walk(path, checker.getTypeArguments(type)[0], depth);
      if (WRAPPERS.has(name) || OPAQUE.has(name) || checker.isTupleType(type)) return;
      for (const signature of type.getCallSignatures()) {
        for (const [index, parameter] of signature.getParameters().entries())
          walk(`${path}(${index + 1})`, checker.getTypeOfSymbol(parameter), depth + 1);
        walk(`${path}()`, signature.getReturnType(), depth + 1);
      }
      for (const member of type.getProperties())
        walk(`${path}.${member.name}`, checker.getTypeOfSymbol(member), depth + 1);
    }
    for (const { name, type } of exported) walk(name, type, 0);
    return [...lines];
  } finally {
    api.close();
  }
}
