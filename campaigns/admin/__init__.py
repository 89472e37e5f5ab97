from django.contrib import admin

from campaigns.admin import accounts, campaigns

__all__ = ["accounts", "campaigns"]

admin.site.site_header = admin.site.site_title = "Fourth Die"
admin.site.index_title = "Accounts, campaigns and rules"
