package lti

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/class"
)

// An Invitation lets one platform register itself.
type Invitation struct {
	Expiry
	ID string
	// Base and Origins become those of the [Platform].
	Base    string
	Origins []string
}

const toolConfiguration = "https://purl.imsglobal.org/spec/lti-tool-configuration"

// register runs LTI Dynamic Registration. Only success uses up the invitation.
func (t *Tool) register(w http.ResponseWriter, r *http.Request) error {
	hash := class.HashKey(r.PathValue("key"))
	if !t.registering.tryLock(hash) {
		return server.Refuse(http.StatusConflict, "A registration with this invitation is under way.")
	}
	defer t.registering.unlock(hash)
	invited, found, err := invitations.read(t.store, hash)
	if err != nil {
		return err
	}
	if !found || invited.expired(t.now()) {
		return noInvitation()
	}
	query := r.URL.Query()
	if !query.Has("openid_configuration") {
		return writePage(w, invited.Base, page{Step: "invitation", Title: "An invitation to register Gramfold"})
	}
	if err := t.routes.Spend(r, 1); err != nil {
		return err
	}
	// The platform's token works once, so a closed window must not stop what is begun.
	ctx := context.WithoutCancel(r.Context())
	p, err := invited.register(ctx, query.Get("openid_configuration"), query.Get("registration_token"))
	if err != nil {
		return server.Refuse(http.StatusBadRequest, "The registration failed: %s. The invitation is not used up.",
			explain(err))
	}
	if err := t.store.Update(func(tx *bbolt.Tx) error { return accept(tx, hash, p) }); err != nil {
		return err
	}
	return writePage(w, invited.Base, page{Step: "registered", Title: "Gramfold is registered"})
}

func noInvitation() error {
	return server.Refuse(http.StatusNotFound,
		"This invitation is unknown, used or expired. Ask whoever runs this Gramfold server for another.")
}

// accept never replaces a registration, which would hand its classes to the newcomer.
func accept(tx *bbolt.Tx, hash string, p Platform) error {
	if _, found, err := invitations.get(tx, hash); err != nil || !found {
		return cmp.Or(err, noInvitation())
	}
	_, taken, err := platforms.get(tx, p.ID)
	if err != nil {
		return err
	}
	if taken {
		return server.Refuse(http.StatusConflict, "A platform with this issuer and client id is already registered.")
	}
	return cmp.Or(platforms.put(tx, p.ID, p), invitations.delete(tx, hash))
}

func (i Invitation) register(ctx context.Context, address, token string) (Platform, error) {
	var config struct {
		Issuer       string `json:"issuer"`
		Auth         string `json:"authorization_endpoint"`
		Token        string `json:"token_endpoint"`
		Keys         string `json:"jwks_uri"`
		Registration string `json:"registration_endpoint"`
	}
	// Canvas wants the token here too.
	if err := fetch(ctx, i.Origins, request{url: address, bearer: token}, &config); err != nil {
		return Platform{}, err
	}
	// So the issuer is on the configuration's host, unless the operator has named both.
	for _, named := range []string{config.Issuer, config.Auth, config.Token, config.Keys, config.Registration} {
		if err := checkOrigin(i.Origins, named); err != nil {
			return Platform{}, fmt.Errorf("in the platform's configuration, %w", err)
		}
	}
	body, err := json.Marshal(describeTool(i.Base))
	if err != nil {
		return Platform{}, err
	}
	// Platforms disagree on the types of the other fields.
	var client struct {
		ID   looseID `json:"client_id"`
		Tool struct {
			Deployment looseID `json:"deployment_id"`
		} `json:"https://purl.imsglobal.org/spec/lti-tool-configuration"`
	}
	post := request{url: config.Registration, bearer: token, contentType: "application/json", body: body}
	if err := fetch(ctx, i.Origins, post, &client); err != nil {
		return Platform{}, err
	}
	if client.ID == "" {
		return Platform{}, errors.New("the platform gave no client id")
	}
	p := Platform{
		ID: platformID(config.Issuer, string(client.ID)), Issuer: config.Issuer, ClientID: string(client.ID),
		AuthURL: config.Auth, TokenURL: config.Token, KeysURL: config.Keys, Base: i.Base, Origins: i.Origins,
	}
	if client.Tool.Deployment != "" {
		p.Deployments = []string{string(client.Tool.Deployment)}
	}
	return p, nil
}

// describeTool asks for names, which the teacher's view shows, and not for e-mail addresses.
func describeTool(base string) map[string]any {
	page, _ := url.Parse(base) // It was checked when it was stored.
	launch := base + launchPath
	return map[string]any{
		"application_type":           "web",
		"client_name":                "Gramfold",
		"grant_types":                []string{"client_credentials", "implicit"},
		"response_types":             []string{"id_token"},
		"initiate_login_uri":         base + loginPath,
		"redirect_uris":              []string{launch},
		"jwks_uri":                   base + keysPath,
		"token_endpoint_auth_method": "private_key_jwt",
		"scope":                      scoreScope + " " + lineItemReadScope,
		toolConfiguration: map[string]any{
			"domain":          page.Host,
			"target_link_uri": launch,
			"description":     "Exercises on automata and grammars",
			"claims":          []string{"iss", "sub", "name", "given_name", "family_name"},
			"messages": []any{map[string]any{
				"type": deepLinkingType, "target_link_uri": launch, "label": "Gramfold",
				"placements": []string{"assignment_selection", "link_selection"},
			}},
			"https://canvas.instructure.com/lti/privacy_level": "name_only",
		},
	}
}
