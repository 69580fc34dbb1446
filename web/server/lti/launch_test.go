package lti

import (
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server/lti/ltitest"
)

func TestABadLaunchIsRefused(t *testing.T) {
	set := func(name string, value any) func(*flight) { return func(f *flight) { f.claims[name] = value } }
	drop := func(name string) func(*flight) { return func(f *flight) { delete(f.claims, name) } }
	cases := []struct {
		name   string
		spoil  func(*flight)
		reason string
	}{
		{"another key", func(f *flight) {
			f.signs(jose.RS256, jose.JSONWebKey{Key: otherKey.Key, KeyID: f.Key.KeyID})
		}, "signature"},
		{"an unknown key", func(f *flight) { f.signs(jose.RS256, otherKey) }, "signature"},
		{"a key in the header", func(f *flight) {
			options := (&jose.SignerOptions{EmbedJWK: true}).WithHeader("jku", f.stranger())
			signer, _ := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: otherKey.Key}, options)
			payload, _ := json.Marshal(f.claims)
			signed, _ := signer.Sign(payload)
			f.token, _ = signed.CompactSerialize()
		}, "signature"},
		{"changed claims", func(f *flight) {
			honest := f.form().Get("id_token")
			f.claims["sub"] = "author"
			f.signs(jose.RS256, f.Key)
			f.token = f.token[:strings.LastIndex(f.token, ".")] + honest[strings.LastIndex(honest, "."):]
		}, "signature"},
		{"RS512", func(f *flight) { f.signs(jose.RS512, f.Key) }, "algorithm"},
		{"HS256 by the public key", func(f *flight) {
			public := x509.MarshalPKCS1PublicKey(f.Key.Public().Key.(*rsa.PublicKey))
			f.signs(jose.HS256, jose.JSONWebKey{Key: public, KeyID: f.Key.KeyID})
		}, "algorithm"},
		{"no algorithm", func(f *flight) {
			payload := strings.Split(f.form().Get("id_token"), ".")[1]
			f.token = base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + payload + "."
		}, "algorithm"},
		{"issuer", func(f *flight) { f.claims["iss"] = f.Issuer + "/" }, "issuer"},
		{"audience", set("aud", "other"), "audience"},
		{"no audience", drop("aud"), "audience"},
		{"a second audience", func(f *flight) { f.claims["aud"] = []string{f.ClientID, "other"} }, "audience"},
		{"authorized party", set("azp", "other"), "audience"},
		{"deployment", set(ltitest.Claim+"deployment_id", "other"), "deployment"},
		{"no deployment", drop(ltitest.Claim + "deployment_id"), "deployment"},
		{"expired", func(f *flight) { f.claims["exp"] = f.clock().Add(-2 * time.Minute).Unix() }, "expired"},
		{"early", func(f *flight) { f.claims["iat"] = f.clock().Add(2 * time.Minute).Unix() }, "clock"},
		{"no expiry", drop("exp"), "expired"},
		{"nonce", set("nonce", "other"), "nonce"},
		{"version", set(ltitest.Claim+"version", "1.1"), "version"},
		{"type", set(ltitest.Claim+"message_type", "LtiStartProctoring"), "type"},
		{"no link", drop(ltitest.Claim + "resource_link"), "resource link"},
		{"claims of other types", set(ltitest.Claim+"roles", 1), "cannot be read"},
		{"forged state", func(f *flight) { f.state = "x" + f.state }, "state"},
		{"old state", func(f *flight) { f.pass(stateLife) }, "state"},
		{"another browser's secret", func(f *flight) { f.secret = "other" }, "this browser"},
		{"replay", func(f *flight) { f.enters() }, "has been used"},
		{"replay after a restart", func(f *flight) {
			f.enters()
			f.restart()
		}, "state"},
	}
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		for _, test := range cases {
			f := c.begins(student("s", link))
			test.spoil(f)
			if r := f.lands(); r.status != http.StatusUnauthorized || !strings.Contains(r.body, test.reason) {
				c.Errorf("%s: got %d, %s", test.name, r.status, r.body)
			}
		}
	})
}

func TestLaunchesThatDifferHarmlessly(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	link := c.links("A")
	first := c.opens(student("s", link))
	for _, vary := range []func(*flight){
		func(f *flight) { f.claims["aud"] = []string{f.ClientID} },
		func(f *flight) { f.claims[ltitest.Claim+"deployment_id"] = 7 },
		func(f *flight) { f.claims["name"] = nil },
		func(f *flight) { f.claims["iat"] = f.clock().Add(30 * time.Second).Unix() },
		func(f *flight) { f.pass(90 * time.Second) },
		func(f *flight) { f.signs(jose.RS256, jose.JSONWebKey{Key: f.Key.Key}) },
	} {
		f := c.begins(student("s", link))
		vary(f)
		c.equal("class", f.enters().class, first.class)
	}
}

func TestOnlyRegisteredDeploymentsLaunch(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A") // This is how Canvas's is learnt.
		original := c.opens(student("s", link))
		c.With(func() { c.Deployment = "second" })
		c.want(c.begins(student("s", link)).lands(), http.StatusForbidden, "deployment “second”")
		_, err := c.add(Platform{Issuer: c.Issuer, ClientID: c.ClientID, Deployments: []string{"second"}})
		c.must(err)
		c.equal("two deployments share a class", c.opens(student("s", link)).class == original.class, false)
	})
}

func TestAnIssuerIsNotACustomer(t *testing.T) {
	w := newWorld(t)
	one, two := w.registered(ltitest.Canvas), w.registered(ltitest.Canvas)
	two.With(func() { two.Key = otherKey })
	link := one.links("A")
	two.links("A")
	one.opens(student("s", link)).answers(right)

	// The same issuer, course, link and user, at another customer.
	namesake := two.opens(teacher("author", "A", link)).marks()
	w.equal("students and authorship", []any{len(namesake.Students), namesake.Author}, []any{0, false})
	f := one.begins(student("s", link))
	f.signs(jose.RS256, otherKey)
	w.want(f.lands(), http.StatusUnauthorized, "signature")

	form := two.Login(student("s", link))
	form.Del("client_id")
	two.authenticates(w.post(w.base+loginPath, form)).enters()
	form.Del("deployment_id")
	w.want(w.post(w.base+loginPath, form), http.StatusBadRequest, "client_id")
	form.Set("iss", "https://other.invalid")
	w.want(w.post(w.base+loginPath, form), http.StatusForbidden, "not registered")
}

// The stand-in refuses an authentication request that lacks or changes anything.
func TestLoginByGetAndThePlatformsRefusal(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	form := c.Login(teacher("t", "A", nil))
	form.Del("client_id")
	form.Del("lti_deployment_id")
	f := c.authenticates(c.send("GET", c.base+loginPath+"?"+form.Encode(), ""))
	refusal := url.Values{"state": {f.state}, "error": {"<login_required>"}}
	c.want(c.post(c.base+launchPath, refusal), http.StatusUnauthorized, "&lt;login_required&gt;")
	refusal.Del("error")
	c.want(c.post(c.base+launchPath, refusal), http.StatusUnauthorized, "no token")
	c.equal("role", f.enters().role, "choose")
	c.want(c.send("GET", c.base+loginPath, ""), http.StatusBadRequest, "only from a course")
	c.want(c.post(c.base+loginPath, url.Values{"iss": {strings.Repeat("x", maxForm)}}), http.StatusBadRequest, "read")
}

func TestTheStateIsBoundToTheBrowser(t *testing.T) {
	eachPlatform(t, func(c campus) {
		link := c.links("A")
		f, second := c.begins(student("s", link)), c.begins(student("s", link))
		c.equal("two logins share a name", f.name == second.name, false)
		launch, form := c.base+launchPath, f.form()
		lacking := func(r response) {
			c.Helper()
			if c.Habits == ltitest.Moodle {
				c.want(r, http.StatusUnauthorized, "this browser")
				return
			}
			c.want(r, http.StatusOK, `name="secret" value=""`)
			c.equal("storage", []string{r.after("data-frame"), r.after("data-origin"), r.after("data-name")},
				[]string{"post_message_forwarding", c.URL, f.name})
		}
		lacking(c.post(launch, form))
		lacking(c.post(launch, form, "Cookie", second.name+"="+second.secret))
		form.Set("secret", f.secret)
		lacking(c.post(launch, form, "Sec-Fetch-Site", "cross-site"))
		lacking(c.post(launch, form, "Sec-Fetch-Site", "same-site"))
		lacking(c.post(launch, form, "Origin", "null"))
		form.Set("secret", "")
		c.want(c.post(launch, form, "Sec-Fetch-Site", "same-origin"), http.StatusUnauthorized, "this browser")
		form.Set("secret", f.secret)
		c.want(c.post(launch, form, "Sec-Fetch-Site", "same-origin"), http.StatusSeeOther, "")
	})
}

func TestAnonymousRequestsLeaveNothing(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	link := c.links("A")
	footprint := func() (sizes [3]int) {
		c.must(c.store.View(func(tx *bbolt.Tx) error {
			sizes = [3]int{tx.ID(), len(c.logins.used), c.served("GET /keys")}
			return nil
		}))
		return sizes
	}
	before := footprint()
	for range 50 {
		f := c.begins(student("s", link))
		f.signs(jose.RS256, otherKey)
		c.want(f.lands(), http.StatusUnauthorized, "signature")
		c.want(c.send("GET", c.base+registerPath+"/"+f.secret, ""), http.StatusNotFound, "invitation")
		c.want(session{world: c.world, key: f.secret}.chooses(setFile), http.StatusUnauthorized, "expired")
		c.want(c.send("GET", c.base+keysPath, ""), http.StatusOK, "")
	}
	c.equal("writes, nonces and fetches", footprint(), before)
	c.registering.held.Range(func(key, _ any) bool {
		t.Errorf("%v is still locked", key)
		return true
	})
	c.pass(stateLife)
	c.opens(student("s", link))
	c.equal("nonces, once the rest have expired", len(c.logins.used), 1)
}

func TestKeySets(t *testing.T) {
	c := newWorld(t).registered(ltitest.Moodle)
	published := func() (key map[string]string) {
		var set struct{ Keys []map[string]string }
		c.must(json.Unmarshal([]byte(c.send("GET", c.base+keysPath, "").body), &set))
		return set.Keys[0]
	}
	key := published()
	c.equal("fields", slices.Sorted(maps.Keys(key)), []string{"alg", "e", "kid", "kty", "n", "use"})
	c.restart()
	c.equal("the key after a restart", published(), key)

	link := c.links("A")
	c.opens(student("s", link))
	c.equal("fetches", c.served("GET /keys"), 1)
	c.With(func() { c.Key = otherKey })
	c.pass(refetchPause)
	c.opens(student("s", link))
	c.equal("fetches after a new key", c.served("GET /keys"), 2)

	c.With(func() { c.Key = platformKey })
	c.pass(keySetLife + time.Second)
	withdrawn := c.begins(student("s", link))
	withdrawn.signs(jose.RS256, otherKey)
	c.With(func() { c.Down = true })
	for range 5 {
		c.want(withdrawn.lands(), http.StatusBadGateway, "keys")
	}
	c.equal("lines logged", strings.Count(c.logged.String(), "\n"), 1)
	c.With(func() { c.Down = false })
	c.pass(refetchPause)
	c.want(withdrawn.lands(), http.StatusUnauthorized, "signature")
}

func TestTheUserIsTheSubject(t *testing.T) {
	c := newWorld(t).registered(ltitest.Canvas)
	link := c.links("A")
	c.opens(student("named", link))
	for _, subject := range []string{"1", "2", "1"} {
		f := c.begins(student(subject, link))
		f.claims["name"] = "Same"
		f.enters()
	}
	c.With(func() { c.Platform.Tool.Names = false })
	c.opens(student("nameless", link))
	var names []string
	for _, row := range c.opens(teacher("author", "A", link)).marks().Students {
		names = append(names, strings.Fields(row.Name)[0])
	}
	c.equal("names", sorted(names), []string{"Same", "Student", "named"})
	c.equal("students", len(names), 4)

	anonymous := c.begins(student("s", link))
	delete(anonymous.claims, "sub")
	c.want(anonymous.lands(), http.StatusForbidden, "who you are")
}

func TestRoles(t *testing.T) {
	c := newWorld(t).registered(ltitest.Canvas)
	link := c.links("A")
	for roles, want := range map[string]string{
		"membership#Instructor membership/Instructor#TeachingAssistant": "teacher",
		"membership#Learner institution/person#Instructor":              "student",
		"membership#Learner system/person#TestUser":                     "student",
		"institution/person#Instructor system/person#Administrator":     "",
		"membership#Mentor membership#InstructorOfNothing":              "",
		"": "",
	} {
		l := ltitest.Launch{User: "u", Roles: strings.Fields(roles), Course: "A", Link: link}
		if want == "" {
			c.want(c.begins(l).lands(), http.StatusForbidden, "students and teachers")
		} else {
			c.equal(roles, c.opens(l).role, want)
		}
		l.Link = nil
		c.equal(roles+" may choose", c.begins(l).lands().status == http.StatusSeeOther, want == "teacher")
	}
	c.want(c.opens(student("s", link)).asks("GET", "/marks", ""), http.StatusForbidden, "")
}
