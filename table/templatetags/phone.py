from django import template

register = template.Library()


@register.simple_tag
def phone_status() -> str:
    return ""


@register.simple_tag
def phone_tabs() -> str:
    return ""
