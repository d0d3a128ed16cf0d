import { type ComponentProps, type ReactElement, type ReactNode, useId, useState } from "react";
import { navigate, useAddress } from "../shell/address.js";
import { Icon, type IconName } from "./icon.js";

type ButtonProps = ComponentProps<"button"> & { look?: "primary" | "quiet"; icon?: IconName };

export function Button({ look, icon, children, ...rest }: ButtonProps): ReactElement {
  return (
    <button type="button" className={`button ${look ?? ""}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function PrintButton(): ReactElement {
  return (
    <Button icon="print" onClick={() => print()}>
      Print
    </Button>
  );
}

/** For what cannot be undone: the first press only asks. */
export function TwoStepButton(props: { label: string; question: string; onConfirm(): void }): ReactElement {
  const [asking, setAsking] = useState(false);
  const press = (): void => {
    if (asking) props.onConfirm();
    setAsking(!asking);
  };
  return (
    <Button look={asking ? "primary" : "quiet"} aria-live="polite" onClick={press} onBlur={() => setAsking(false)}>
      {asking ? props.question : props.label}
    </Button>
  );
}

type Labelled = { label: string; hint?: ReactNode };
type Wiring = { id: string; "aria-describedby": string | undefined };

function Field({ label, hint, children }: Labelled & { children(wiring: Wiring): ReactNode }): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="soft small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({
  label,
  hint,
  suggestions,
  ...rest
}: Labelled & ComponentProps<"input"> & { suggestions?: string[] }): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => (
        <>
          <input {...wiring} {...rest} list={suggestions && `${wiring.id}-list`} />
          {suggestions && (
            <datalist id={`${wiring.id}-list`}>
              {[...new Set(suggestions)].map((value) => (
                <option key={value} value={value} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => <textarea rows={3} {...wiring} {...rest} />}
    </Field>
  );
}

export type Options = [value: string, label: string][];

export function OptionList({ options }: { options: Options }): ReactNode {
  return options.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function Select({
  label,
  hint,
  options,
  ...rest
}: Labelled & ComponentProps<"select"> & { options: Options }): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(wiring) => (
        <select {...wiring} {...rest}>
          <OptionList options={options} />
        </select>
      )}
    </Field>
  );
}

/** The trimmed text of a form's named field. */
export type FormValues = (name: string) => string;

type FormProps = { className?: string; onSubmit(values: FormValues, form: HTMLFormElement): void; children: ReactNode };

export function Form({ className = "stack", onSubmit, children }: FormProps): ReactElement {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? "").trim(), event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}

/** Keeps its choice in the address under `name`. Without options it asks for a date. */
export function Filter({ label, name, options }: { label: string; name: string; options?: Options }): ReactElement {
  const { query, changed } = useAddress();
  const value = query[name] ?? "";
  const choose = (event: { target: { value: string } }): void =>
    navigate(changed({ [name]: event.target.value, cursor: null }), { replace: true });
  if (!options) return <Input label={label} type="date" value={value} onChange={choose} />;
  const unlisted: Options = options.some(([known]) => known === value) ? [] : [[value, value]];
  return <Select label={label} options={[...options, ...unlisted]} value={value} onChange={choose} />;
}

/** Keeps its words in the address under `query`. */
export function SearchBox({ label }: { label: string }): ReactElement {
  const { query, changed } = useAddress();
  return (
    <Form className="search" onSubmit={(values) => navigate(changed({ query: values("query"), cursor: null }))}>
      <input
        key={query.query}
        type="search"
        name="query"
        aria-label={label}
        placeholder={label}
        defaultValue={query.query}
      />
      <Button type="submit" icon="search">
        Search
      </Button>
    </Form>
  );
}

/** Starts folded on a phone, where filters would push the list off the screen. */
export function Filters({ children }: { children: ReactNode }): ReactElement {
  const { cursor: _cursor, query: _words, ...chosen } = useAddress().query;
  const count = Object.keys(chosen).length;
  return (
    <details className="filters" open={innerWidth > 640}>
      <summary>Filters{count > 0 && ` (${count} in use)`}</summary>
      <div className="fields">{children}</div>
    </details>
  );
}

/** Takes effect on Enter, or on leaving the field. */
export function TextFilter({ label, name }: { label: string; name: string }): ReactElement {
  const { query, changed } = useAddress();
  const apply = (value: string): void => {
    if (value !== (query[name] ?? "")) navigate(changed({ [name]: value, cursor: null }), { replace: true });
  };
  return (
    <Form onSubmit={(values) => apply(values(name))}>
      <Input
        label={label}
        name={name}
        defaultValue={query[name]}
        onBlur={(event) => apply(event.target.value.trim())}
      />
    </Form>
  );
}
