// The source works with any option. The build narrows this type to the names and choices of the library's table.
export type Options = Record<string, boolean | string | readonly string[] | undefined>;
