package lti

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/lti/ltitest"
)

func TestOriginOf(t *testing.T) {
	for address, want := range map[string]string{
		"HTTPS://A.invalid:443/x?y": "https://a.invalid",
		"http://a.invalid:443":      "http://a.invalid:443",
		"http://[::1]:8080/":        "http://[::1]:8080",
		"https://a.invalid@b.test/": "",
		"https://a.invalid;b":       "",
		"file:///a":                 "",
		"//a.invalid":               "",
		"https://":                  "",
	} {
		if got, err := originOf(address); got != want || (err == nil) == (want == "") {
			t.Errorf("%s: got %q and %v, want %q", address, got, err, want)
		}
	}
}

func redirectTo(address string, status int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, address, status) }
}

func TestScoresGoOnlyToNamedHosts(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	stranger := c.stranger()
	for _, test := range []struct{ lineItem, lineItems, status string }{
		{stranger, "", "not among the hosts"},
		{"", stranger, "not among the hosts"},
		{c.host(redirectTo(stranger, http.StatusTemporaryRedirect)), "", "not among the hosts"},
		{c.host(redirectTo(c.URL+"/keys", http.StatusFound)), "", "redirects"},
		{"", c.host(func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write([]byte(`[{"id": "` + stranger + `", "resourceLinkId": ` + r.FormValue("resource_link_id") + `}]`))
		}), "not among the hosts"},
	} {
		link := c.links("A")
		link.Columns = nil
		author := c.opens(teacher("author", "A", link))
		f := c.begins(student("s", link))
		f.claims[ltitest.Endpoint] = map[string]any{
			"scope": []string{scoreScope, lineItemScope + ".readonly"}, "lineitem": test.lineItem, "lineitems": test.lineItems,
		}
		f.enters().answers(right)
		c.deliver(time.Minute)
		c.contains(author.marks().Students[0].Gradebook, test.status)
	}
}

func TestKeysAndTokensComeOnlyFromNamedHosts(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	link := c.links("A")
	s := c.opens(student("s", link))
	away := c.host(redirectTo(c.stranger(), http.StatusTemporaryRedirect))
	_, err := c.add(Platform{Issuer: c.Issuer, ClientID: c.ClientID, KeysURL: away, TokenURL: away})
	c.must(err)
	s.answers(right)
	c.deliver(time.Minute)
	c.want(c.begins(student("s", link)).lands(), http.StatusBadGateway, "keys")
	c.equal("refusals logged", strings.Count(c.logged.String(), "not among the hosts"), 2)

	_, err = c.add(Platform{Issuer: c.Issuer, ClientID: c.ClientID, KeysURL: c.host(redirectTo(c.URL+"/keys", 301))})
	c.must(err)
	c.pass(refetchPause)
	c.opens(student("s", link))
}

func TestNoSecretIsStoredOrLogged(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	link := c.links("A")
	invitation := c.invites(c.URL).URL
	f := c.begins(student("s", link))
	s := f.enters()
	secrets := []string{filepath.Base(invitation), f.secret, f.token, s.key, c.opens(teacher("t", "A", nil)).key}
	s.answers(right)
	c.deliver(time.Minute)
	c.With(func() {
		for token := range c.Tokens {
			secrets = append(secrets, token)
		}
		clear(c.Tokens) // The stand-in quotes a token that it refuses.
	})
	s.answers(wrong)
	c.deliver(time.Second / 2)
	c.With(func() { c.Down = true })
	failed := c.send("GET", invitation+"?registration_token=TOKEN&openid_configuration="+c.URL+"?token=TOKEN", "")
	c.want(failed, http.StatusBadRequest, "cannot be reached")

	file, err := os.ReadFile(filepath.Join(c.folder, bolt.File))
	c.must(err)
	kept := string(file) + c.logged.String() + failed.body
	c.contains(kept, "lacks the scope")
	for _, secret := range append(secrets, "TOKEN") {
		c.equal(secret+" is kept", strings.Contains(kept, secret), false)
	}
}
