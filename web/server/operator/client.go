package operator

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
)

// A Client calls the operator's routes.
type Client struct{ transport http.RoundTripper }

// Connect returns a client of the server that runs on a data folder, or fails if none does.
func Connect(data string) (Client, error) {
	probe, err := Dial(data)
	if err != nil {
		return Client{}, err
	}
	return Client{&http.Transport{
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return Dial(data) },
		DisableKeepAlives: true,
	}}, probe.Close()
}

// InProcess returns a client of routes that no server serves.
func InProcess(routes http.Handler) Client { return Client{direct{routes}} }

type direct struct{ routes http.Handler }

func (d direct) RoundTrip(r *http.Request) (*http.Response, error) {
	reply := httptest.NewRecorder()
	d.routes.ServeHTTP(reply, r)
	return reply.Result(), nil
}

// Call sends in, and reads the reply into out, as JSON. Either may be nil.
func (c Client) Call(method, path string, in, out any) error {
	reply, err := c.Stream(method, path, in)
	if err != nil {
		return err
	}
	defer reply.Close()
	if out == nil {
		return nil
	}
	return json.NewDecoder(reply).Decode(out)
}

// Stream returns the body of a reply. The error for a refusal is its text, or its field "error".
func (c Client) Stream(method, path string, in any) (io.ReadCloser, error) {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequest(method, "http://operator"+path, &body)
	if err != nil {
		return nil, err
	}
	reply, err := c.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode < http.StatusMultipleChoices {
		return reply.Body, nil
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body) // The status stands in.
	var refusal struct{ Error string }
	_ = json.Unmarshal(text, &refusal) // It may be plain text.
	return nil, errors.New(cmp.Or(refusal.Error, strings.TrimSpace(string(text)), reply.Status))
}
