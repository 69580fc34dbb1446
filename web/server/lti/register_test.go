package lti

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gramfold/gramfold/web/server/lti/ltitest"
)

func TestRegistration(t *testing.T) {
	eachPlatform(t, func(c campus) {
		listing, err := c.list()
		c.must(err)
		want := Platform{
			ID: platformID(c.Issuer, c.ClientID), Issuer: c.Issuer, ClientID: c.ClientID, Base: c.base,
			AuthURL: c.URL + "/auth", TokenURL: c.URL + "/token", KeysURL: c.URL + "/keys",
			Origins: sorted([]string{c.URL, c.Issuer}),
		}
		if c.Habits == ltitest.Moodle {
			want.Deployments = []string{c.Deployment}
		}
		c.equal("listing", listing, Listing{Platforms: []Platform{want}, Waiting: map[string]int{}})
		c.equal("the tool", c.Platform.Tool, ltitest.Tool{
			Login: c.base + "lti/login", Launch: c.base + "lti/launch", Keys: c.base + "lti/keys",
			Scopes: []string{ltitest.Scope + "score", ltitest.Scope + "lineitem.readonly"}, Names: true,
		})
	})
}

func TestAnInvitationWorksOnce(t *testing.T) {
	c := newWorld(t).unregistered(ltitest.Moodle)
	invitation, expiring, withdrawn := c.invites(c.URL), c.invites(c.URL), c.invites(c.URL)
	c.must(c.remove(withdrawn.ID))
	c.want(c.registers(withdrawn.URL), http.StatusNotFound, "invitation")
	c.want(c.send("GET", invitation.URL, ""), http.StatusOK, "It works once")
	c.want(c.send("GET", invitation.URL+"?openid_configuration="+c.URL+"/configuration", ""),
		http.StatusBadRequest, "token is wrong")
	c.want(c.registers(invitation.URL), http.StatusOK, "is registered")
	c.want(c.registers(invitation.URL), http.StatusNotFound, "used")
	c.want(c.registers(expiring.URL), http.StatusConflict, "already registered")
	c.pass(invitationLife)
	c.want(c.registers(expiring.URL), http.StatusNotFound, "expired")
}

func TestRegistrationStaysOnTheInvitedHosts(t *testing.T) {
	w := newWorld(t)
	stranger := w.stranger()
	fields := []string{"issuer", "authorization_endpoint", "token_endpoint", "jwks_uri", "registration_endpoint"}
	host := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/redirect" {
			http.Redirect(out, r, stranger, http.StatusFound)
			return
		}
		config := map[string]string{}
		for _, field := range fields {
			config[field] = "http://" + r.Host
		}
		config[r.URL.Path[1:]] = stranger
		_ = json.NewEncoder(out).Encode(config)
	}))
	defer host.Close()
	ask := w.invites(host.URL).URL + "?openid_configuration="
	w.want(w.send("GET", ask+stranger, ""), http.StatusBadRequest, stranger+" is not among")
	for _, path := range append(fields, "redirect") {
		w.want(w.send("GET", ask+host.URL+"/"+path, ""), http.StatusBadRequest, stranger+" is not among")
	}
}

func TestAddingAndRemovingByCommand(t *testing.T) {
	c := newWorld(t).unregistered(ltitest.Canvas)
	details := Platform{
		Issuer: c.Issuer, ClientID: c.ClientID, Base: c.base,
		AuthURL: c.URL + "/auth", TokenURL: c.URL + "/token", KeysURL: c.URL + "/keys",
	}
	p, err := c.add(details)
	c.must(err)
	login, launch, keys := p.Addresses()
	c.Platform.Tool = ltitest.Tool{Login: login, Launch: launch, Keys: keys, Scopes: []string{scoreScope}}
	link := c.links("A")
	before, flying := c.opens(student("s", link)), c.begins(student("s", link))

	c.must(c.remove(p.ID))
	c.want(flying.lands(), http.StatusForbidden, "not registered")
	before.answers(right)
	c.deliver(searchPause)
	c.wantGrades(link.Columns[0], grades{})
	c.equal("removing twice fails", c.remove(p.ID) != nil, true)

	_, err = c.add(details)
	c.must(err)
	c.equal("class", c.opens(student("s", link)).class, before.class)
	c.deliver(searchPause)
	c.wantGrades(link.Columns[0], grades{"s": 100})
}
