from django.contrib import admin

from campaigns.admin import accounts, campaigns, record, variants

__all__ = ["accounts", "campaigns", "record", "variants"]

admin.site.site_header = admin.site.site_title = "Fourth Die"
admin.site.index_title = "Accounts, campaigns and rules"
