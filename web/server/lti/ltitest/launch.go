package ltitest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-jose/go-jose/v4"
)

// A Link is an activity in a course.
type Link struct {
	ID, Course, Title string
	Custom            map[string]string
	Columns           []*Column
}

// A Launch says who opens a link. With no link, they choose one by Deep Linking.
type Launch struct {
	User   string
	Roles  []string // after the prefix [Role]
	Course string
	Link   *Link
}

// Login returns the form that starts a launch at the tool's login address.
func (p *Platform) Login(l Launch) url.Values {
	hint := rand.Text()
	form := url.Values{"iss": {p.Issuer}, "login_hint": {l.User}, "target_link_uri": {p.Tool.Launch}}
	form.Set("client_id", p.ClientID)
	if p.Habits == Moodle {
		hint = fmt.Sprintf(`{"cmid":4,"launchid":"%s & more"}`, hint)
		form.Set("lti_deployment_id", p.Deployment)
	} else {
		form.Set("deployment_id", p.Deployment)
		form.Set("lti_storage_target", "post_message_forwarding")
	}
	form.Set("lti_message_hint", hint)
	p.logins[hint] = l
	return form
}

// Authenticate checks an authentication request, and returns the claims that answer it, once.
func (p *Platform) Authenticate(query url.Values) (map[string]any, error) {
	l, known := p.logins[query.Get("lti_message_hint")]
	delete(p.logins, query.Get("lti_message_hint"))
	if !known || query.Get("nonce") == "" || query.Get("state") == "" {
		return nil, errors.New("the message hint, the nonce or the state is wrong")
	}
	for name, want := range map[string]string{
		"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none",
		"client_id": p.ClientID, "redirect_uri": p.Tool.Launch, "login_hint": l.User,
	} {
		if query.Get(name) != want {
			return nil, fmt.Errorf("%s is %q, not %q", name, query.Get(name), want)
		}
	}
	roles := []string{}
	for _, role := range l.Roles {
		roles = append(roles, Role+role)
	}
	claims := map[string]any{
		"iss": p.Issuer, "aud": p.ClientID, "sub": l.User, "nonce": query.Get("nonce"),
		"iat": p.Now().Unix(), "exp": p.Now().Unix() + 60,
		Claim + "version": "1.3.0", Claim + "deployment_id": p.Deployment, Claim + "roles": roles,
		Claim + "context": map[string]any{"id": l.Course}, Claim + "target_link_uri": p.Tool.Launch,
	}
	if p.Habits == Canvas {
		claims["azp"], claims["exp"] = p.ClientID, p.Now().Unix()+3600
	}
	if p.Tool.Names {
		claims["name"] = l.User
	}
	if l.Link != nil {
		maps.Copy(claims, p.linkClaims(l.Link))
		return claims, nil
	}
	claims[Claim+"message_type"] = "LtiDeepLinkingRequest"
	claims[DeepLinking+"deep_linking_settings"] = map[string]any{
		"deep_link_return_url": p.URL + "/return?" + url.Values{"course": {l.Course}, "sesskey": {"k"}}.Encode(),
		"accept_types":         []string{"ltiResourceLink"},
		"data":                 "about " + l.Course,
	}
	return claims, nil
}

func (p *Platform) linkClaims(link *Link) map[string]any {
	endpoint := map[string]any{"scope": p.Tool.Scopes, "lineitems": p.service("/lineitems")}
	if len(link.Columns) == 1 {
		endpoint["lineitem"] = p.service("/lineitems/" + link.Columns[0].ID)
	}
	var custom any = link.Custom
	if len(link.Custom) == 0 && p.Habits == Moodle {
		custom = []string{}
	}
	return map[string]any{
		Claim + "message_type":  "LtiResourceLinkRequest",
		Claim + "resource_link": map[string]any{"id": link.ID},
		Claim + "custom":        custom,
		Endpoint:                endpoint,
	}
}

func (p *Platform) authenticate(w http.ResponseWriter, r *http.Request) error {
	claims, err := p.Authenticate(r.URL.Query())
	if err != nil {
		return err
	}
	token, err := Sign(jose.RS256, p.Key, claims)
	if err != nil {
		return err
	}
	return post(w, p.Tool.Launch, url.Values{"id_token": {token}, "state": {r.FormValue("state")}})
}

// AddLink adds an activity with no column.
func (p *Platform) AddLink(course, title string, custom map[string]string) *Link {
	link := &Link{ID: strconv.Itoa(len(p.Links) + 1), Course: course, Title: title, Custom: maps.Clone(custom)}
	p.Links = append(p.Links, link)
	return link
}

// CopyLink copies an activity to a course, with a new id and empty columns.
func (p *Platform) CopyLink(link *Link, course string) *Link {
	copied := p.AddLink(course, link.Title, link.Custom)
	for _, column := range link.Columns {
		copied.AddColumn(column.ResourceID)
	}
	return copied
}

func (p *Platform) deepLinkReturn(w http.ResponseWriter, r *http.Request) error {
	var reply struct {
		Nonce      string `json:"nonce"`
		Type       string `json:"https://purl.imsglobal.org/spec/lti/claim/message_type"`
		Version    string `json:"https://purl.imsglobal.org/spec/lti/claim/version"`
		Deployment string `json:"https://purl.imsglobal.org/spec/lti/claim/deployment_id"`
		Data       string `json:"https://purl.imsglobal.org/spec/lti-dl/claim/data"`
		Items      []struct {
			Type     string            `json:"type"`
			Title    string            `json:"title"`
			URL      string            `json:"url"`
			Custom   map[string]string `json:"custom"`
			LineItem struct {
				Maximum    float64 `json:"scoreMaximum"`
				ResourceID string  `json:"resourceId"`
			} `json:"lineItem"`
		} `json:"https://purl.imsglobal.org/spec/lti-dl/claim/content_items"`
	}
	if _, err := p.verify(r.PostFormValue("JWT"), p.Issuer, &reply); err != nil {
		return err
	}
	course := r.URL.Query().Get("course")
	if r.URL.Query().Get("sesskey") == "" || reply.Nonce == "" || reply.Type != "LtiDeepLinkingResponse" ||
		reply.Version != "1.3.0" || reply.Deployment != p.Deployment || reply.Data != "about "+course {
		return fmt.Errorf("the reply is incomplete: %+v", reply)
	}
	for _, item := range reply.Items {
		if item.Type != "ltiResourceLink" || item.URL != p.Tool.Launch {
			return fmt.Errorf("no tool matches the %s at %q", item.Type, item.URL)
		}
		link := p.AddLink(course, item.Title, item.Custom)
		// Moodle keeps these as lines of text.
		for name, value := range link.Custom {
			link.Custom[name], _, _ = strings.Cut(value, "\n")
		}
		if item.LineItem.Maximum > 0 {
			link.AddColumn(item.LineItem.ResourceID)
		}
	}
	return pages.ExecuteTemplate(w, "returned", nil)
}
