from campaigns.log import Actor, writing


def change_settings(*, by: Actor, name: str, real_dice: bool) -> None:
    with writing(by) as log:
        campaign = log.campaign
        if name != campaign.name:
            log.append("campaign.renamed", f"{campaign.name} is now {name}", data={"name": name})
        if real_dice != campaign.real_dice:
            summary = f"Real dice were switched {'on' if real_dice else 'off'}"
            log.append("campaign.dice_switched", summary, data={"real_dice": real_dice})
        campaign.name, campaign.real_dice = name, real_dice
        campaign.save(update_fields=["name", "real_dice"])


def set_archived(*, by: Actor, archived: bool) -> None:
    with writing(by, even_if_archived=True) as log:
        campaign = log.campaign
        if archived == campaign.archived:
            return
        campaign.archived = archived
        campaign.save(update_fields=["archived"])
        verb = "archived" if archived else "reopened"
        log.append(f"campaign.{verb}", f"{campaign.name} was {verb}")
