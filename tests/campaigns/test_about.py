def test_the_about_page_gives_the_notice_to_anyone(client):
    page = client.get("/about/").text
    for credit in ("unofficial", "Steve Jackson Games", "The Topps Company", "Inner Harmony"):
        assert credit in page
