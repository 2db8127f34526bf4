import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pagePort } from '../../../src-core/document/page-port';
import { joinPages, PAGE_LENGTH, pagedZeros, paginate } from '../../../src-core/document/paged';

function link() {
  const [arrived, sizes] = [[] as unknown[], [] as number[]];
  let deliver: (message: unknown) => void;
  pagePort({ post() {}, listen: (receive) => (deliver = receive) }).listen((message) =>
    arrived.push(message),
  );
  const { post } = pagePort({
    listen() {},
    post(message, transfer = []) {
      sizes.push(transfer.reduce((sum, buffer) => sum + buffer.byteLength, 0));
      deliver(structuredClone(message, { transfer }));
    },
  });
  return { post, arrived, sizes };
}

test('a page crosses once, and other messages cross as they are', () => {
  const { post, arrived, sizes } = link();
  const values = new Float32Array(10 * PAGE_LENGTH + 7).map((_, at) => at);
  const first = paginate(values);
  const messages = [
    { a: [{ first }] },
    { other: new Map([[1, 2]]) },
    'text',
    { a: paginate(values.with(5, -1), first), first },
  ];
  for (const message of messages) post(message);
  expect(arrived).toEqual(messages);
  expect(sizes).toEqual([values.byteLength, 0, 0, 4 * PAGE_LENGTH]);
});

test('any run of versions arrives whole', () => {
  const versions = [pagedZeros(3 * PAGE_LENGTH + 1), pagedZeros(0), paginate(Uint32Array.of(1, 2))];
  for (const at of [0, 2000, 4608])
    versions.push(paginate(joinPages(versions.at(at ? -1 : 0)).with(at, 1), versions.at(at ? -1 : 0)));
  fc.assert(
    fc.property(
      fc.array(fc.array(fc.constantFrom(...versions), { maxLength: 3 }), { maxLength: 6 }),
      (messages) => {
        const { post, arrived } = link();
        for (const message of messages) post(message);
        const bytes = (list) =>
          list.flat().map((paged) => Buffer.from(joinPages(paged).buffer).toString('hex'));
        expect(bytes(arrived)).toEqual(bytes(messages));
      },
    ),
    { numRuns: 60, seed: 2 },
  );
});
