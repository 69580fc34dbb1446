package ltitest

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const toolConfiguration = "https://purl.imsglobal.org/spec/lti-tool-configuration"

var errRegistrationToken = refusal{http.StatusUnauthorized, "the registration token is wrong or used"}

// Registration returns the address that an administrator's browser opens, given the tool's.
func (p *Platform) Registration(tool string) string {
	p.registration = rand.Text()
	query := url.Values{"openid_configuration": {p.URL + "/configuration"}, "registration_token": {p.registration}}
	return tool + "?" + query.Encode()
}

func (p *Platform) configuration(w http.ResponseWriter, r *http.Request) error {
	if p.Habits == Canvas && bearer(r) != p.registration {
		return errRegistrationToken
	}
	return json.NewEncoder(w).Encode(map[string]string{
		"issuer":                 p.Issuer,
		"authorization_endpoint": p.URL + "/auth",
		"token_endpoint":         p.URL + "/token",
		"jwks_uri":               p.URL + "/keys",
		"registration_endpoint":  p.URL + "/registrations",
	})
}

func (p *Platform) register(w http.ResponseWriter, r *http.Request) error {
	if p.registration == "" || bearer(r) != p.registration {
		return errRegistrationToken
	}
	p.registration = ""
	var asked struct {
		Login     string   `json:"initiate_login_uri"`
		Redirects []string `json:"redirect_uris"`
		Keys      string   `json:"jwks_uri"`
		Method    string   `json:"token_endpoint_auth_method"`
		Scope     string   `json:"scope"`
		Tool      struct {
			Domain  string   `json:"domain"`
			Claims  []string `json:"claims"`
			Privacy string   `json:"https://canvas.instructure.com/lti/privacy_level"`
		} `json:"https://purl.imsglobal.org/spec/lti-tool-configuration"`
	}
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		return err
	}
	if len(asked.Redirects) != 1 || asked.Method != "private_key_jwt" || asked.Tool.Domain == "" {
		return errors.New("the registration is incomplete")
	}
	p.Tool = Tool{Login: asked.Login, Launch: asked.Redirects[0], Keys: asked.Keys, Scopes: strings.Fields(asked.Scope)}
	reply := map[string]any{"client_id": p.ClientID, "application_type": "web", toolConfiguration: map[string]any{}}
	p.Tool.Names = asked.Tool.Privacy == "name_only" || asked.Tool.Privacy == "public"
	if p.Habits == Moodle {
		p.Tool.Names = slices.Contains(asked.Tool.Claims, "name")
		reply["application_type"] = []string{"web"}
		reply[toolConfiguration] = map[string]any{"deployment_id": p.Deployment}
	}
	return json.NewEncoder(w).Encode(reply)
}
