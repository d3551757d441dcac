"""A teacher who is signed in, and a pupil who is not."""

from tests.support.serving import client_of, sign_in, tree


class Teacher:
    def __init__(self, client, domain):
        self.client, self.base, self.key = client, f"/d/{domain}", sign_in(client)

    def post(self, path, **fields):
        return self.client.post(path, data={"key": self.key, **fields})

    def upload(self, files, **fields):
        """Add these files, given by name, and return the job's page. The domain may be new."""
        known = self.client.get(f"{self.base}/manage").is_success
        return self.client.post(
            f"{self.base}/manage/add" if known else "/new/files", follow_redirects=True,
            data={"key": self.key, "domain": self.base[3:], **fields},
            files=[("files", each) for each in files.items()],
        )  # fmt: skip

    def press(self, page, label):
        """Send the form whose button has this text, and return the page that follows."""
        (button,) = (
            x for x in tree(page).iter("button") if " ".join(x.text_content().split()) == label
        )
        form = next(button.iterancestors("form"))
        named = {button.get("name"): button.get("value")} if button.get("name") else {}
        data = dict(form.form_values()) | named
        return self.client.post(form.action, data=data, follow_redirects=True)

    def found(self, query):
        return self.client.get(f"/api/domains{self.base[2:]}/search?q={query}").json()["hits"]

    def collect(self, key, *sections, **fields):
        """Add a page or its sections, to the list offered first, and give that list's link."""
        form = tree(self.client.get(path := f"{self.base}/pages/{key}/collect"))
        given = {
            "digest": form.xpath("//input[@name='digest']/@value"),
            "list": form.xpath("//option[@selected]/@value"),
        }
        given |= {"sections": sections} if sections else {"whole": "yes"}
        assert self.post(path, **given, **fields).status_code == 303
        newest = tree(self.client.get(f"{self.base}/lists")).xpath("//th/a/@href")[0]
        return newest.removesuffix("/edit")

    def draft(self, kind, **fields):
        return self.post(f"{self.base}/lists/{kind}", **fields).headers["location"][: -len("/edit")]


def pupil(client, path):
    with client_of(client.base_url) as anonymous:
        reply = anonymous.get(path)
        assert not anonymous.cookies
        return reply
