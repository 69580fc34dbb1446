// Package ltitest is a stand-in for a course platform, with the habits that the source
// and documents of Moodle and Canvas show. It shares no code with the tool that it tests.
//
// It signs anybody in as whoever they say they are, so it is fit only for loopback.
package ltitest

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// Habits names the platform that is imitated.
type Habits string

// The platforms.
const (
	Moodle Habits = "moodle"
	Canvas Habits = "canvas"
)

// Prefixes of claims, scopes and roles.
const (
	Claim       = "https://purl.imsglobal.org/spec/lti/claim/"
	DeepLinking = "https://purl.imsglobal.org/spec/lti-dl/claim/"
	Endpoint    = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
	Scope       = "https://purl.imsglobal.org/spec/lti-ags/scope/"
	Role        = "http://purl.imsglobal.org/vocab/lis/v2/"
)

// CanvasIssuer is shared by all stand-ins for Canvas, as the real ones share theirs.
const CanvasIssuer = "https://canvas.invalid"

// A Platform is an [http.Handler]. While it serves, use its fields only within [Platform.With].
type Platform struct {
	Habits                       Habits
	URL                          string // with no final slash
	Issuer, ClientID, Deployment string
	Key                          jose.JSONWebKey
	Tool                         Tool
	Links                        []*Link
	// Down drops every connection, but for the request that ends it.
	Down bool
	// Requests counts those that were served, by pattern.
	Requests map[string]int
	// Tokens has the scopes of each access token.
	Tokens map[string][]string
	Now    func() time.Time

	mu           sync.Mutex
	mux          *http.ServeMux
	logins       map[string]Launch
	registration string // the token
}

// A Tool is what the platform knows of the one tool that it has.
type Tool struct {
	Login, Launch, Keys string
	Scopes              []string
	Names               bool // whether launches have them
}

// New returns a platform that will be served at an address.
func New(habits Habits, address string, key jose.JSONWebKey) *Platform {
	p := &Platform{
		Habits: habits, URL: address, Issuer: address, ClientID: rand.Text(), Deployment: "7", Key: key, Now: time.Now,
		Requests: map[string]int{}, Tokens: map[string][]string{}, logins: map[string]Launch{}, mux: http.NewServeMux(),
	}
	if habits == Canvas {
		p.Issuer, p.Deployment = CanvasIssuer, "7:"+rand.Text()
	}
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /configuration":            p.configuration,
		"POST /registrations":           p.register,
		"GET /keys":                     p.keys,
		"GET /auth":                     p.authenticate,
		"POST /return":                  p.deepLinkReturn,
		"POST /token":                   p.token,
		"GET /lineitems":                p.lineItems,
		"POST /lineitems/{item}/scores": p.score,
		"GET /admin":                    p.adminPage,
		"GET /course":                   p.coursePage,
		"GET /start":                    p.startPage,
		"GET /storage":                  p.storagePage,
		"GET /gradebook":                p.gradebookPage,
		"POST /{switch}":                p.turn,
	} {
		p.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			p.Requests[pattern]++
			if err := handle(w, r); err != nil {
				status := http.StatusBadRequest
				if refused, ok := errors.AsType[refusal](err); ok {
					status = refused.status
				}
				http.Error(w, err.Error(), status)
			}
		})
	}
	return p
}

// NewKey returns a key for a platform. As Brightspace's did, it states no alg.
func NewKey() jose.JSONWebKey {
	private, _ := rsa.GenerateKey(rand.Reader, 2048) // The size is valid.
	return jose.JSONWebKey{Key: private, KeyID: rand.Text()}
}

// With runs a function while no request is served.
func (p *Platform) With(use func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use()
}

func (p *Platform) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.With(func() {
		switch {
		case p.Down && r.URL.Path != "/up":
			panic(http.ErrAbortHandler)
		case p.Habits == Canvas && (r.UserAgent() == "" || strings.HasPrefix(r.UserAgent(), "Go-http-client")):
			http.Error(w, "a User-Agent is required", http.StatusForbidden)
		default:
			p.mux.ServeHTTP(w, r)
		}
	})
}

func (p *Platform) turn(_ http.ResponseWriter, r *http.Request) error {
	to := r.PathValue("switch")
	if to != "down" && to != "up" {
		return refusal{http.StatusNotFound, "no such route"}
	}
	p.Down = to == "down"
	return nil
}

type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func (p *Platform) keys(w http.ResponseWriter, _ *http.Request) error {
	return json.NewEncoder(w).Encode(map[string]any{"keys": []any{map[string]string{"kty": "novel"}, p.Key.Public()}})
}

// Sign returns a token, whose header has the key's id.
func Sign(algorithm jose.SignatureAlgorithm, key jose.JSONWebKey, claims map[string]any) (string, error) {
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: algorithm, Key: key}, nil)
	if err != nil {
		return "", err
	}
	return jwt.Signed(signer).Claims(claims).Serialize()
}

// verify reads a message from the tool. It fetches the tool's keys while the request waits.
func (p *Platform) verify(token, audience string, more any) (claims jwt.Claims, err error) {
	parsed, err := jwt.ParseSigned(token, []jose.SignatureAlgorithm{jose.RS256})
	if err != nil {
		return claims, err
	}
	reply, err := (&http.Client{Timeout: 5 * time.Second}).Get(p.Tool.Keys)
	if err != nil {
		return claims, err
	}
	defer reply.Body.Close()
	var set jose.JSONWebKeySet
	if err := json.NewDecoder(reply.Body).Decode(&set); err != nil {
		return claims, err
	}
	keys := set.Key(parsed.Headers[0].KeyID)
	if len(keys) != 1 || keys[0].KeyID == "" || keys[0].Algorithm != "RS256" || keys[0].Use != "sig" {
		return claims, errors.New("the tool's key needs kid, alg and use")
	}
	if err := parsed.Claims(keys[0], &claims, more); err != nil {
		return claims, err
	}
	age := p.Now().Sub(claims.IssuedAt.Time())
	switch {
	case claims.Issuer != p.ClientID || !slices.Equal(claims.Audience, jwt.Audience{audience}):
		return claims, fmt.Errorf("the message is from %q to %q", claims.Issuer, claims.Audience)
	case age > 5*time.Minute || age < -30*time.Second || claims.Expiry.Time().Before(p.Now()):
		return claims, errors.New("iat or exp is missing or out of range")
	}
	return claims, nil
}
