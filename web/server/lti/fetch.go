package lti

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

// This file has the only code that asks anything of another server.

const (
	// fetchTime leaves a platform time to fetch the tool's key set meanwhile.
	fetchTime    = 15 * time.Second
	maxReply     = 1 << 20
	maxRedirects = 3
	// maxDetail is how many characters of a platform's own words are shown.
	maxDetail = 200
)

// plainHost excludes the punctuation that url.Parse allows, which would mean something in a CSP.
var plainHost = regexp.MustCompile(`^([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[0-9]+)?$`)

// originOf returns a web address's scheme, host and port, as a browser writes them.
func originOf(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.User != nil || u.Scheme != "http" && u.Scheme != "https" ||
		!plainHost.MatchString(strings.ToLower(u.Host)) {
		shown, _, _ := strings.Cut(address, "?") // A query may hold a token.
		return "", fmt.Errorf("%.80q is not an http or https address", shown)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort), nil
}

// A denial is a failure that waiting is unlikely to cure.
type denial struct {
	reason string
	status int    // of the platform's reply, if there was one
	detail string // the start of that reply, which is never logged
}

func (d *denial) Error() string { return d.reason }

// explain words an error for a person, with what the platform said.
func explain(err error) string {
	if denied, ok := errors.AsType[*denial](err); ok && denied.detail != "" {
		return fmt.Sprintf("%v (%s)", err, denied.detail)
	}
	return err.Error()
}

// checkOrigin refuses an address outside the origins that the operator has named.
func checkOrigin(origins []string, address string) error {
	origin, err := originOf(address)
	if err != nil {
		return &denial{reason: err.Error()}
	}
	if !slices.Contains(origins, origin) {
		return &denial{reason: origin + " is not among the hosts that the server's operator named for this platform"}
	}
	return nil
}

// A request with a body is a POST.
type request struct {
	url, bearer, accept, contentType string
	body                             []byte
}

// fetch takes any 2xx for success, and decodes the reply into out unless that is nil.
// Its errors hold no token, and of an address only the origin.
func fetch(ctx context.Context, origins []string, req request, out any) error {
	if err := checkOrigin(origins, req.url); err != nil {
		return err
	}
	origin, _ := originOf(req.url) // It has just been checked.
	status, body, err := req.send(ctx, origins)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	answered := fmt.Sprintf("%s answered %d %s", origin, status, http.StatusText(status))
	switch {
	case errors.As(err, new(*denial)):
		return err
	case err != nil:
		return fmt.Errorf("%s cannot be reached: %w", origin, err)
	case status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout:
		return errors.New(answered)
	case status/100 != 2:
		return &denial{answered, status, req.excerpt(body)}
	case out != nil && json.Unmarshal(body, out) != nil:
		return fmt.Errorf("%s did not answer with the JSON that LTI asks for", origin)
	}
	return nil
}

func (req request) send(ctx context.Context, origins []string) (status int, body []byte, err error) {
	method := http.MethodGet
	if req.body != nil {
		method = http.MethodPost
	}
	r, err := http.NewRequestWithContext(ctx, method, req.url, bytes.NewReader(req.body))
	if err != nil {
		return 0, nil, err
	}
	r.Header.Set("User-Agent", "Gramfold (LTI 1.3)") // Canvas requires one.
	r.Header.Set("Accept", "application/json")
	if req.accept != "" {
		r.Header.Set("Accept", req.accept)
	}
	if req.body != nil {
		r.Header.Set("Content-Type", req.contentType)
	}
	if req.bearer != "" {
		r.Header.Set("Authorization", "Bearer "+req.bearer)
	}
	client := http.Client{Timeout: fetchTime, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		// A POST that has become a GET would succeed at a sign-in page, and lose its score.
		if next.Method != method || len(via) > maxRedirects {
			return errors.New("it redirects the request elsewhere")
		}
		return checkOrigin(origins, next.URL.String())
	}}
	reply, err := client.Do(r)
	if err != nil {
		return 0, nil, err
	}
	defer reply.Body.Close()
	body, err = io.ReadAll(io.LimitReader(reply.Body, maxReply))
	return reply.StatusCode, body, err
}

// excerpt returns the start of a refusal's text, unless that is a web page.
func (req request) excerpt(body []byte) string {
	text := strings.Join(strings.Fields(string(body)), " ")
	if strings.HasPrefix(text, "<") {
		return ""
	}
	if req.bearer != "" {
		text = strings.ReplaceAll(text, req.bearer, "…")
	}
	return fmt.Sprintf("%.*s", maxDetail, text)
}
