interface ImportMeta {
  /** The build sets it: true in the script that the server gives its pages with --dev. */
  development: boolean;
}
