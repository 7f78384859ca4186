// For the type checker: what Python writes into the scripts.

declare module "treegen.*";

/** Only in the service worker (see site.py). */
declare const SITE: { version: string; assets: string[] };
