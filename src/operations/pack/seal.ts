// The container: header, encrypted ledger, encrypted code, a keyed seal and a checksum. docs/packs.md says what each key reveals.
//
// Format, version 1. `test/pack/fixtures` holds packs that every release must open. Restoring needs no parser, so a new
// grammar cannot break an old pack.
//
// Integers in the header are little-endian. A box is a random 12-byte nonce, AES-256-GCM ciphertext and a 16-byte tag.
//
//   Offset  Bytes  Field
//   0       8      "RPGPACK\0"
//   8       1      version
//   9       1      log2 of scrypt's N, with r = 8 and p = 1. Written as 17; readers accept 10 to 19
//   10      16     salt of the main passphrase
//   26      16     the start of the `check` key
//   42      16     salt of the notes passphrase
//   58      60     a box of the `ledger` key under scrypt of the notes passphrase, with bytes 0 to 57 as associated
//                  data; or noise
//   118     4 + 4  lengths of the ledger's box (0 for none) and of the code's
//   126            the ledger's box. Associated data: the header, bytes 0 to 125
//                  the code's box. Associated data: the header and the SHA-256 of the ledger's box
//           32     HMAC-SHA-256 under the `seal` key of the header and the SHA-256 of each box
//           32     SHA-256 of all that came before
//
// Passphrases are UTF-8 in NFC. The keys `check`, `code`, `ledger`, `link` and `seal` are HKDF-SHA-256 of scrypt's 32
// bytes, with the main salt and the info "rpgraph pack 1 NAME". `notes` never decrypts the code, but with the main
// passphrase it still refuses a swapped, stale or stripped ledger.
//
// Inside a box, numbers are LEB128 varints. A section is a count of zstd frames, then each frame after its length.
// `code.ts` and `ledger.ts` list the sections. A reader refuses a pack, a section or a set of files over 1 GiB, a frame
// over 16 MiB, and a file that outgrows its declared size.
import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createHmac,
  hkdfSync,
  randomBytes,
  scrypt,
  timingSafeEqual,
} from "node:crypto";
import { resolve } from "node:path";
import { RpgraphError } from "../../graph/errors.ts";
import { readNamed } from "../../workspace/input.ts";
import { causeOf } from "../../workspace/read.ts";
import { MAX_BYTES, malformed } from "./sections.ts";

const MAGIC = Buffer.from("RPGPACK\0", "latin1");
const VERSION = 1;
/** scrypt's N, as a power of two. Its memory is 2^cost KiB. */
const COST = { least: 10, usual: 17, most: 19 };
const [NONCE, TAG, DIGEST] = [12, 16, 32];
/** Offsets in the header. */
const AT = { version: 8, cost: 9, salt: 10, check: 26, notesSalt: 42, slot: 58, ledger: 118, code: 122, end: 126 };
const NOTHING = Buffer.alloc(0);

/** What the main passphrase gives. */
export interface Keys {
  cost: number;
  salt: Buffer;
  /** Public: it tells a wrong passphrase from a tampered pack. */
  check: Buffer;
  code: Buffer;
  ledger: Buffer;
  /** For the hashes by which the ledger names code. */
  link: Buffer;
  seal: Buffer;
}

/** A pack whose framing and checksum are right. Nothing in it is authenticated yet. */
export interface Sealed {
  header: Buffer;
  /** Empty in a pack without notes. */
  ledger: Buffer;
  code: Buffer;
  seal: Buffer;
}

const sha256 = (bytes: Buffer): Buffer => createHash("sha256").update(bytes).digest();

function stretch(passphrase: string, salt: Buffer, cost: number): Promise<Buffer> {
  const options = { N: 2 ** cost, r: 8, p: 1, maxmem: 2 ** (cost + 11) };
  return new Promise((done, fail) => {
    scrypt(passphrase.normalize("NFC"), salt, 32, options, (error, key) => (error ? fail(error) : done(key)));
  });
}

export async function deriveKeys(passphrase: string, cost = COST.usual, salt: Buffer = randomBytes(16)): Promise<Keys> {
  const master = await stretch(passphrase, salt, cost);
  const key = (use: string): Buffer => Buffer.from(hkdfSync("sha256", master, salt, `rpgraph pack 1 ${use}`, 32));
  const check = key("check").subarray(0, 16);
  return { cost, salt, check, code: key("code"), ledger: key("ledger"), link: key("link"), seal: key("seal") };
}

function encrypt(key: Buffer, plain: Uint8Array, associated: Buffer): Buffer {
  const nonce = randomBytes(NONCE);
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(associated);
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(key: Buffer, box: Buffer, associated: Buffer): Buffer | undefined {
  if (box.length < NONCE + TAG) return undefined;
  const cipher = createDecipheriv("aes-256-gcm", key, box.subarray(0, NONCE), { authTagLength: TAG });
  cipher.setAAD(associated).setAuthTag(box.subarray(-TAG));
  try {
    return Buffer.concat([cipher.update(box.subarray(NONCE, -TAG)), cipher.final()]);
  } catch {
    return undefined;
  }
}

const codeData = (header: Buffer, ledger: Buffer): Buffer => Buffer.concat([header, sha256(ledger)]);

/** Lets the main key vouch for the ledger without decrypting the code. */
function sealOf(keys: Keys, { header, ledger, code }: Omit<Sealed, "seal">): Buffer {
  return createHmac("sha256", keys.seal).update(codeData(header, ledger)).update(sha256(code)).digest();
}

export async function seal(keys: Keys, code: Buffer, ledger?: Buffer, notesPassphrase?: string): Promise<Buffer> {
  const header = Buffer.alloc(AT.end);
  header.set([...MAGIC, VERSION, keys.cost, ...keys.salt, ...keys.check]);
  // Without a notes passphrase, the slot is noise.
  header.set(randomBytes(AT.ledger - AT.notesSalt), AT.notesSalt);
  if (ledger && notesPassphrase !== undefined) {
    const key = await stretch(notesPassphrase, header.subarray(AT.notesSalt, AT.slot), keys.cost);
    header.set(encrypt(key, keys.ledger, header.subarray(0, AT.slot)), AT.slot);
  }
  header.writeUInt32LE(ledger ? NONCE + ledger.length + TAG : 0, AT.ledger);
  header.writeUInt32LE(NONCE + code.length + TAG, AT.code);
  const ledgerBox = ledger ? encrypt(keys.ledger, ledger, header) : NOTHING;
  const codeBox = encrypt(keys.code, code, codeData(header, ledgerBox));
  const body = Buffer.concat([header, ledgerBox, codeBox, sealOf(keys, { header, ledger: ledgerBox, code: codeBox })]);
  return Buffer.concat([body, sha256(body)]);
}

function damaged(problem: string): RpgraphError {
  return new RpgraphError("bad_pack", `The pack ${problem}. Copy it again from where it came.`);
}

export const isPack = (bytes: Buffer): boolean => bytes.subarray(0, MAGIC.length).equals(MAGIC);

export function parseSealed(bytes: Buffer): Sealed {
  if (!isPack(bytes)) {
    throw new RpgraphError("bad_pack", "This is not a pack, or its start is damaged. Name a file from `rpgraph pack`.");
  }
  if (bytes.length < AT.end + 2 * DIGEST) throw damaged("is cut short");
  if (bytes[AT.version] !== VERSION) {
    const message = `The pack has format version ${bytes[AT.version]}, and this rpgraph reads version ${VERSION}.`;
    throw new RpgraphError("bad_pack", `${message} Upgrade rpgraph; if that fails, the pack is damaged.`);
  }
  const codeAt = AT.end + bytes.readUInt32LE(AT.ledger);
  const sealAt = codeAt + bytes.readUInt32LE(AT.code);
  if (sealAt + 2 * DIGEST !== bytes.length) throw damaged("is cut short or damaged: it has not the size it declares");
  if (!sha256(bytes.subarray(0, -DIGEST)).equals(bytes.subarray(-DIGEST)))
    throw damaged("is damaged: its checksum fails");
  const cost = bytes.readUInt8(AT.cost);
  if (cost < COST.least || cost > COST.most) {
    throw malformed(`its key-derivation cost is 2^${cost}, outside 2^${COST.least} to 2^${COST.most}`);
  }
  return {
    header: bytes.subarray(0, AT.end),
    ledger: bytes.subarray(AT.end, codeAt),
    code: bytes.subarray(codeAt, sealAt),
    seal: bytes.subarray(sealAt, -DIGEST),
  };
}

export function readSealed(file: string): Sealed {
  const content = readNamed(resolve(file), MAX_BYTES);
  if ("bytes" in content) return parseSealed(content.bytes);
  throw new RpgraphError(
    "unreadable_file",
    `Cannot read ${file}: ${causeOf(content)}. Name a file from \`rpgraph pack\`.`,
  );
}

function tampered(): RpgraphError {
  const message =
    "The pack was altered after it was sealed: its ledger, code or header was changed, swapped or removed.";
  return new RpgraphError("tampered_pack", `${message} Do not trust it, and get a new copy.`);
}

/** The keys, if this is the main passphrase. They come only with proof that the whole pack is as it was sealed. */
export async function mainKeys(sealed: Sealed, passphrase: string): Promise<Keys | undefined> {
  const { header } = sealed;
  const keys = await deriveKeys(passphrase, header.readUInt8(AT.cost), header.subarray(AT.salt, AT.check));
  if (!timingSafeEqual(keys.check, header.subarray(AT.check, AT.notesSalt))) return undefined;
  if (!timingSafeEqual(sealOf(keys, sealed), sealed.seal)) throw tampered();
  return keys;
}

/** The ledger's key, if this is the notes passphrase. */
export async function notesKey({ header }: Sealed, passphrase: string): Promise<Buffer | undefined> {
  const key = await stretch(passphrase, header.subarray(AT.notesSalt, AT.slot), header.readUInt8(AT.cost));
  return decrypt(key, header.subarray(AT.slot, AT.ledger), header.subarray(0, AT.slot));
}

export function openLedger({ header, ledger }: Sealed, key: Buffer): Buffer {
  const plain = decrypt(key, ledger, header);
  if (!plain) throw tampered();
  return plain;
}

export function openCode({ header, ledger, code }: Sealed, keys: Keys): Buffer {
  const plain = decrypt(keys.code, code, codeData(header, ledger));
  if (!plain) throw tampered();
  return plain;
}
