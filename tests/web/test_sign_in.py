from sites import barriers


def test_staff_sign_in_and_out(site, tab):
    served = site("faq")
    page = served.sign_in(tab())
    assert barriers(page) == []
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in")
    assert served.staff().submit("/sign-out", csrf="stale").status_code == 403
