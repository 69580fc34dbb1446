package lti

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/class"
)

// Anybody can ask for a login, so the server keeps nothing of one: the state is signed,
// and holds all that the launch needs. The nonce is the hash of a secret that only the
// browser keeps, which binds the two (OpenID Connect Core, 15.5.2). page.js puts the
// secret in the platform's storage or in a cookie, or else offers a new window.

const (
	// stateLife leaves time to sign in to the platform on the way.
	stateLife = 10 * time.Minute
	maxForm   = 64 << 10
	// windowParameter marks a login that a frame has handed to a new window.
	windowParameter = "gramfold_window"
)

// A state is what a login tells its launch.
type state struct {
	Platform   string `json:"p"`
	Deployment string `json:"d,omitempty"`
	Nonce      string `json:"n"`
	Storage    string `json:"s,omitempty"` // the frame that offers the platform's storage
	Window     bool   `json:"w,omitempty"`
	Expires    int64  `json:"e"`
}

// name is that of the secret's cookie or stored item. It differs for each login, so that
// two in one page do not collide. The prefix keeps other hosts from setting the cookie.
func (s state) name() string { return "__Host-gramfold-" + digest(s.Nonce) }

// logins signs states, and knows which have been used. The key ends with the process, so
// the used nonces may too: no launch can be replayed after a restart.
type logins struct {
	key   []byte
	mu    sync.Mutex
	used  map[string]int64 // when each nonce's state expires
	swept time.Time
}

func newLogins() *logins {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It never fails.
	return &logins{key: key, used: map[string]int64{}}
}

func (l *logins) seal(s state) (string, error) {
	with, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.HS256, Key: l.key}, nil)
	if err != nil {
		return "", err
	}
	return jwt.Signed(with).Claims(s).Serialize()
}

func (l *logins) open(sealed string, now time.Time) (s state, err error) {
	token, err := jwt.ParseSigned(sealed, []jose.SignatureAlgorithm{jose.HS256})
	if err != nil || token.Claims(l.key, &s) != nil || now.Unix() >= s.Expires {
		return s, invalid("its state is unknown or has expired")
	}
	return s, nil
}

// use reports whether a state is used for the first time.
func (l *logins) use(s state, now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Sub(l.swept) > time.Minute {
		maps.DeleteFunc(l.used, func(_ string, expires int64) bool { return now.Unix() >= expires })
		l.swept = now
	}
	_, used := l.used[s.Nonce]
	l.used[s.Nonce] = s.Expires
	return !used && now.Unix() < s.Expires
}

func readForm(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	if r.ParseForm() != nil {
		return server.Refuse(http.StatusBadRequest, "The course platform's request cannot be read. %s", openAgain)
	}
	return nil
}

// login answers a third-party initiated login with the authentication request.
func (t *Tool) login(w http.ResponseWriter, r *http.Request) error {
	if err := readForm(w, r); err != nil {
		return err
	}
	form := r.Form
	if form.Get("iss") == "" || form.Get("login_hint") == "" {
		return server.Refuse(http.StatusBadRequest, "This address works only from a course. %s", openAgain)
	}
	secret, nonce := class.NewKey()
	s := state{
		Deployment: cmp.Or(form.Get("lti_deployment_id"), form.Get("deployment_id")),
		Nonce:      nonce,
		Storage:    form.Get("lti_storage_target"),
		Window:     form.Has(windowParameter),
		Expires:    t.now().Add(stateLife).Unix(),
	}
	var p Platform
	err := t.store.View(func(tx *bbolt.Tx) (err error) {
		p, err = findPlatform(tx, form.Get("iss"), form.Get("client_id"), s.Deployment)
		return err
	})
	if err != nil {
		return err
	}
	s.Platform = p.ID
	sealed, err := t.logins.seal(s)
	if err != nil {
		return err
	}
	auth := url.Values{
		"scope": {"openid"}, "response_type": {"id_token"}, "response_mode": {"form_post"}, "prompt": {"none"},
		"client_id": {p.ClientID}, "redirect_uri": {p.Base + launchPath}, "state": {sealed}, "nonce": {nonce},
		"login_hint": {form.Get("login_hint")},
	}
	if form.Has("lti_message_hint") {
		auth.Set("lti_message_hint", form.Get("lti_message_hint"))
	}
	next, err := withQuery(p.AuthURL, auth)
	if err != nil {
		return err
	}
	form.Del("lti_storage_target")
	form.Set(windowParameter, "1")
	return writePage(w, p.Base, page{
		Step: "login", Title: "Opening Gramfold", Next: next,
		Keeper: keeperOf(p, s), Secret: secret, Window: p.Base + loginPath + "?" + form.Encode(),
	})
}

// withQuery adds to the query that an address may already have.
func withQuery(address string, more url.Values) (string, error) {
	u, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	if u.RawQuery != "" {
		u.RawQuery += "&"
	}
	u.RawQuery += more.Encode()
	return u.String(), nil
}
