/** A small application whose billing uses its storage, and whose storage reaches back. */
export const SHOP = `
-- README.md --
# Shop

Shop sells hats to anyone who asks.
-- shop/billing/__init__.py --
"""Invoices and the taxes on them."""
-- shop/billing/invoices.py --
from shop.billing.taxes import add_tax
from shop.storage.rows import save_row

def issue_invoice(amount):
    """Bills a customer for an order."""
    return save_row(add_tax(amount))
-- shop/billing/taxes.py --
def add_tax(amount):
    return amount * 1.2
-- shop/storage/README.md --
# Storage

Keeps every record on the local disk.
-- shop/storage/rows.py --
def save_row(row):
    return row
-- shop/storage/reports.py --
from shop.billing.taxes import add_tax

def total_report(rows):
    return add_tax(sum(rows))
-- shop/auth/login.py --
# pylint: disable=all
from shop.storage.rows import save_row

def log_in(user):
    return save_row(user)
-- shop/auth/passwords.py --
def hash_password(word):
    return word
-- tests/test_invoices.py --
from shop.billing.invoices import issue_invoice

def test_issue():
    assert issue_invoice(1)
`;

/** The feature path of each file. */
export async function placesOf(repository) {
  const places = (node) =>
    node.children.flatMap((child) =>
      child.kind === "file" ? [[child.id, node.id.slice("feature:".length)]] : places(child),
    );
  return Object.fromEntries((await repository.map()).areas.flatMap(places));
}
