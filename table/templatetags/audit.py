from django import template

from table.audit import receipts

register = template.Library()
register.filter("receipt", receipts.for_session)
