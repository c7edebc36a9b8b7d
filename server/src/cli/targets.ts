import type { Product } from '../model/product';
import { describeReleases, includes } from '../model/releases';
import { listed } from '../model/text';
import { PRODUCTS } from '../products/index';
import { UsageError } from './terminal';

export interface Target {
  readonly product: Product;
  readonly release: string;
}

/** `strimzi@1.2.0`. A minor such as `strimzi@1.2` is its newest patch. */
export function parseTarget(text: string): Target {
  const [, name, wanted = ''] = /^(.*)@v?(\d+\.\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (name === undefined)
    throw new UsageError(`--target takes a product and a release, such as strimzi@1.2.0, not ${text}.`);
  const product = PRODUCTS.find(({ id, area }) => name === id || name === area);
  if (!product) {
    const ids = PRODUCTS.map(({ id }) => id);
    throw new UsageError(`--target knows no product ${name}. Use ${listed(ids, 'or')}.`);
  }
  const known = product.table.releases.map(({ version }) => version);
  const release = known.findLast((version) => includes(wanted, version));
  if (!release)
    throw new UsageError(
      `--target knows no ${product.title} ${wanted}. It knows the releases ${describeReleases(known, known)}.`,
    );
  return { product, release };
}
