import type { EntityType } from '../../../domain/fact.js';

/** A field that business documents often have. In each text, " | " separates the variants. */
export interface Role {
  type: 'address' | 'date' | 'identifier' | 'money' | 'name' | 'text';
  /** What people call it in a class file. */
  names: string;
  /** What documents print before it. */
  captions: string;
  descriptions?: string;
  entity?: EntityType;
}

const role = (
  type: Role['type'],
  names: string,
  captions: string,
  descriptions?: string,
  entity?: EntityType,
): Role => ({ type, names, captions, descriptions, entity });

export const ROLES = {
  issuer: role(
    'name',
    'company | vendor | supplier | seller | issuer | sender | merchant | business | provider | company_name | vendor_name | organization',
    'From | Supplier | Vendor | Seller | Company | Issued by | Merchant | Sender | Lieferant | Fournisseur',
    'The company that issued it | Who sent the document | The name in the letterhead | The seller | Name of the business',
    'Organization',
  ),
  issuerAddress: role(
    'address',
    'address | vendor_address | supplier_address | company_address | sender_address | seller_address',
    'Address | Company address | Registered office | Head office | Supplier address | Anschrift | Adresse',
    'The address of the issuer | The address in the letterhead | Where the seller is | Postal address of the company',
  ),
  recipient: role(
    'name',
    'customer | client | buyer | recipient | bill_to | customer_name | addressee | purchaser',
    'Bill to | Customer | Client | Sold to | To | Buyer | Invoice to | Billed to | Recipient | Kunde | Facturé à',
    'Who it is addressed to | The customer | The party that buys',
    'Organization',
  ),
  recipientAddress: role(
    'address',
    'customer_address | billing_address | client_address | recipient_address | buyer_address',
    'Bill to | Billing address | Customer | Client | Sold to | To | Buyer | Invoice to | Billed to | Recipient | Kunde | Facturé à',
    'The address of the customer | Where the bill goes',
  ),
  deliveryAddress: role(
    'address',
    'shipping_address | delivery_address | ship_to | site',
    'Ship to | Deliver to | Delivery address | Shipping address | Site | Lieferadresse',
  ),
  contact: role(
    'name',
    'contact | contact_person | salesperson | clerk | author',
    'Contact | Attn | Prepared by | Salesperson | Your contact | Approved by | Sachbearbeiter',
    undefined,
    'Person',
  ),
  issued: role(
    'date',
    'date | issue_date | invoice_date | document_date | issued | order_date',
    'Date | Date | Date | Invoice date | Date of issue | Issued | Issue date | Order date | Dated | Datum | Rechnungsdatum | Fecha',
    'The day on which it was issued | Date of the document',
  ),
  due: role(
    'date',
    'due_date | due | deadline | expiry | valid_until',
    'Due date | Payment due | Pay by | Valid until | Expires | Deadline | Fällig am | Échéance',
  ),
  delivered: role(
    'date',
    'delivery_date | ship_date | service_date',
    'Delivery date | Ship date | Delivered | Date of supply | Service date | Lieferdatum',
  ),
  number: role(
    'identifier',
    'number | invoice_number | document_number | id | invoice_no',
    'Invoice no. | Invoice number | Invoice # | No. | Number | Document no | Quote no | Rechnungsnummer | Facture n°',
  ),
  order: role(
    'identifier',
    'order_number | po_number | reference | order',
    'Order no. | PO number | Your reference | Ref | Purchase order | Bestellnummer',
  ),
  account: role(
    'identifier',
    'customer_number | account | customer_id',
    'Customer no. | Account | Account number | Customer ID | Kundennummer',
  ),
  taxNumber: role(
    'identifier',
    'vat_number | tax_id | registration',
    'VAT no. | Tax ID | VAT Reg No | Company No. | Reg. No | USt-IdNr. | ABN',
  ),
  phone: role('identifier', 'phone | telephone', 'Tel | Phone | Tel. | Telephone | Telefon'),
  subject: role(
    'text',
    'subject | project | title | purpose',
    'Subject | Re | Project | Regarding | Purpose | Betreff',
  ),
  terms: role('text', 'terms | payment_terms | conditions', 'Terms | Payment terms | Conditions | Zahlungsbedingungen'),
  subtotal: role(
    'money',
    'subtotal | net_amount | net',
    'Subtotal | Sub Total | Net amount | Total excl. VAT | Total before tax | Total net | Zwischensumme | Total HT',
    'The sum before tax',
  ),
  discount: role('money', 'discount | rebate', 'Discount | Less discount | Total discount | Rebate | Rabatt'),
  shipping: role('money', 'shipping | freight', 'Shipping | Freight | Delivery charge | Handling | Versand'),
  tax: role(
    'money',
    'tax | vat | tax_amount',
    'VAT | Tax | Sales tax | Total tax | Total VAT | GST | MwSt. | TVA',
    'The tax that is charged',
  ),
  total: role(
    'money',
    'total | total | total_amount | grand_total | amount | gross_amount | invoice_total',
    'Total | Total | Total | Grand total | Total amount | Invoice total | Total incl. VAT | Total payable | Total due | Amount due | Gesamtbetrag | Total TTC',
    'The total amount with tax | What is to be paid | The final sum | Grand total of the document',
  ),
  paid: role(
    'money',
    'paid | deposit | amount_paid',
    'Paid | Amount paid | Deposit | Payments | Total paid | Anzahlung',
  ),
  balance: role(
    'money',
    'balance | outstanding | balance_due',
    'Balance | Balance due | Outstanding | Remaining | Restbetrag',
  ),
} satisfies Record<string, Role>;

/** The name and the address of a party to a document. */
export interface Party {
  name?: Role;
  address: Role;
}

export const ISSUER = { name: ROLES.issuer, address: ROLES.issuerAddress };
export const RECIPIENT = { name: ROLES.recipient, address: ROLES.recipientAddress };

/** On an order the letterhead is the buyer's, and the seller stands under a caption. */
export const BUYER = {
  name: {
    ...ROLES.issuer,
    names: 'buyer | customer | purchaser | issuer | sender | ordered_by',
    captions: 'From | Buyer | Ordered by | Customer',
    descriptions: 'The company that issued it | Who sent the order | The name in the letterhead',
  },
  address: {
    ...ROLES.issuerAddress,
    names: 'buyer_address | sender_address | customer_address',
    captions: 'Address | Buyer address',
    descriptions: undefined,
  },
};
const SUPPLIER_CAPTIONS = 'Supplier | Vendor | Seller | To | Order from | Lieferant';
export const SUPPLIER = {
  name: role(
    'name',
    'vendor | supplier | seller | recipient',
    SUPPLIER_CAPTIONS,
    'Who gets the order | The seller',
    'Organization',
  ),
  address: role('address', 'vendor_address | supplier_address | recipient_address', SUPPLIER_CAPTIONS),
};

export const TITLES =
  'Invoice | Invoice | Tax Invoice | Purchase Order | Quotation | Credit Note | Delivery Note | Statement | Order Confirmation | Proforma Invoice | Rechnung | Facture';
export const FORM_TITLES =
  'Application Form | Registration | Claim Form | Certificate | Notice of Tender | Report | Request | Permit | Declaration';
export const GOODS =
  `Consulting | Maintenance | Steel bracket | Cable | Licence | Support hours | Valve | Installation | Pallet | Filter | Hosting
  | Training day | Bearing | Sensor | Travel | Paint | Design work | Spare parts | Rental | Inspection`.replace(
    /\s+/g,
    ' ',
  );
export const REMARKS =
  `Thank you for your business. | Please quote the number above in all correspondence. | Goods remain our property until paid in full.
  | We are pleased to confirm the following. | Our general terms and conditions apply. | Page 1 of 1 | Please complete in block capitals.
  | For office use only | Original | Copy | Quality since 1952 | Confidential`.replace(/\s+/g, ' ');
