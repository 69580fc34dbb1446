package lti

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"github.com/gramfold/gramfold/web/server"
)

const (
	version          = "1.3.0"
	resourceLinkType = "LtiResourceLinkRequest"
	deepLinkingType  = "LtiDeepLinkingRequest"

	// Roles of the institution or the system have other addresses, and give nothing here.
	instructorRole = "http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"
	learnerRole    = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"

	// skew is how far a platform's clock may be from the server's.
	skew = time.Minute
)

// A message holds the claims of a launch's token.
type message struct {
	jwt.Claims
	AuthorizedParty string `json:"azp"`
	Nonce           string `json:"nonce"`
	Name            string `json:"name"`
	GivenName       string `json:"given_name"`
	FamilyName      string `json:"family_name"`

	Version    string   `json:"https://purl.imsglobal.org/spec/lti/claim/version"`
	Type       string   `json:"https://purl.imsglobal.org/spec/lti/claim/message_type"`
	Deployment looseID  `json:"https://purl.imsglobal.org/spec/lti/claim/deployment_id"`
	Roles      []string `json:"https://purl.imsglobal.org/spec/lti/claim/roles"`
	Context    entity   `json:"https://purl.imsglobal.org/spec/lti/claim/context"`
	Link       entity   `json:"https://purl.imsglobal.org/spec/lti/claim/resource_link"`
	// Custom is an object, but PHP writes an empty one as a list.
	Custom      any         `json:"https://purl.imsglobal.org/spec/lti/claim/custom"`
	Endpoint    endpoint    `json:"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"`
	DeepLinking deepLinking `json:"https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"`
}

type entity struct {
	ID looseID `json:"id"`
}

// An endpoint is what a launch says of the gradebook.
type endpoint struct {
	Scopes    []string `json:"scope"`
	LineItem  string   `json:"lineitem"` // is missing if the link has no column, or several
	LineItems string   `json:"lineitems"`
}

type deepLinking struct {
	ReturnURL   string   `json:"deep_link_return_url"`
	AcceptTypes []string `json:"accept_types"`
	Data        any      `json:"data"`
}

// A looseID is a string that a platform may write as a number.
type looseID string

func (id *looseID) UnmarshalJSON(text []byte) error {
	var number json.Number
	if json.Unmarshal(text, &number) == nil {
		*id = looseID(number)
		return nil
	}
	return json.Unmarshal(text, (*string)(id))
}

func invalid(reason string) error {
	return server.Refuse(http.StatusUnauthorized, "The launch was refused: %s. %s", reason, openAgain)
}

// verify returns the message of a token that answers a login (Security Framework, 5.1.3).
// The caller checks that the deployment is registered and that the nonce is new.
func (t *Tool) verify(ctx context.Context, p Platform, s state, token string) (*message, error) {
	if token == "" {
		return nil, invalid("the course platform sent no token")
	}
	signed, err := jose.ParseSignedCompact(token, []jose.SignatureAlgorithm{jose.RS256})
	if err != nil {
		return nil, invalid("its token is not signed with the algorithm RS256")
	}
	keys, err := t.keySets.find(ctx, p, signed.Signatures[0].Header.KeyID, t.now)
	if err != nil {
		return nil, server.Refuse(http.StatusBadGateway,
			"Gramfold cannot fetch the course platform's keys. Try again in a minute.")
	}
	for _, key := range keys {
		if payload, err := signed.Verify(key); err == nil {
			var m message
			if json.Unmarshal(payload, &m) != nil {
				return nil, invalid("its claims cannot be read")
			}
			return &m, m.check(p, s, t.now())
		}
	}
	return nil, invalid("its signature is not the course platform's")
}

func (m *message) check(p Platform, s state, now time.Time) error {
	switch {
	case m.Issuer != p.Issuer:
		return invalid("its issuer is not the registered one")
	case !slices.Equal(m.Audience, jwt.Audience{p.ClientID}), cmp.Or(m.AuthorizedParty, p.ClientID) != p.ClientID:
		return invalid("its audience is not this tool alone")
	case m.Expiry == nil, m.IssuedAt == nil, m.ValidateWithLeeway(jwt.Expected{Time: now}, skew) != nil:
		return invalid("it has expired, or a clock is wrong")
	case m.Nonce != s.Nonce:
		return invalid("its nonce is not that of this login")
	case m.Version != version:
		return invalid("its version of LTI is not " + version)
	case m.Type != resourceLinkType && m.Type != deepLinkingType:
		return invalid("its type of message is not one that Gramfold takes")
	case m.Type == resourceLinkType && m.Link.ID == "":
		return invalid("it names no resource link")
	case m.Deployment == "", s.Deployment != "" && s.Deployment != string(m.Deployment):
		return invalid("its deployment is not that of this login")
	case m.Subject == "":
		return server.Refuse(http.StatusForbidden, "The course platform did not say who you are. Sign in to it first.")
	}
	return nil
}

func (m *message) has(role string) bool { return slices.Contains(m.Roles, role) }

func (m *message) custom(name string) string {
	values, _ := m.Custom.(map[string]any)
	value, _ := values[name].(string)
	return strings.TrimSpace(value)
}

// name is the user's in the teacher's view. A platform need not send one.
func (m *message) name() string { return cmp.Or(m.Name, m.GivenName+" "+m.FamilyName) }

// user names the person among those of all platforms.
func (m *message) user(p Platform) string { return digest(p.ID, m.Subject) }

// course names the context among those of all platforms.
func (m *message) course(p Platform) string {
	return digest(p.ID, string(m.Deployment), string(m.Context.ID))
}
