package lti

import (
	"net/http"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
)

// A Platform is one registration of the tool. Its issuer alone does not name it: all
// hosted Canvases have the same.
type Platform struct {
	ID       string // follows from Issuer and ClientID
	Issuer   string
	ClientID string
	AuthURL  string
	TokenURL string
	KeysURL  string
	// Base is the page's address as the platform knows it.
	Base string
	// Origins are the only ones that the server fetches from for this platform.
	Origins []string
	// Deployments may launch the tool. If there are none, the first to do so is recorded.
	Deployments []string
}

// idLength is that of the ids which the operator types.
const idLength = 16

func platformID(issuer, clientID string) string { return digest(issuer, clientID)[:idLength] }

// findPlatform returns the registration that a login names. Only the issuer is sure to be given.
func findPlatform(tx *bbolt.Tx, issuer, clientID, deployment string) (Platform, error) {
	var found []Platform
	err := platforms.each(tx, "", func(_ string, p Platform) error {
		if p.Issuer == issuer && (clientID == "" || p.ClientID == clientID) {
			found = append(found, p)
		}
		return nil
	})
	switch {
	case err != nil:
		return Platform{}, err
	case len(found) == 0:
		return Platform{}, unregistered()
	case len(found) > 1:
		found = slices.DeleteFunc(found, func(p Platform) bool { return !slices.Contains(p.Deployments, deployment) })
	}
	if len(found) != 1 {
		return Platform{}, server.Refuse(http.StatusBadRequest,
			"The course platform did not say which of its registrations this is: its login needs a client_id.")
	}
	return found[0], nil
}

func unregistered() error {
	return server.Refuse(http.StatusForbidden,
		"This course platform is not registered with this Gramfold server. Tell whoever runs the server.")
}

// admitDeployment checks a signed launch's deployment. Canvas tells its own no earlier than that.
func admitDeployment(tx *bbolt.Tx, id, deployment string) error {
	p, found, err := platforms.get(tx, id)
	switch {
	case err != nil:
		return err
	case !found:
		return unregistered()
	case len(p.Deployments) == 0:
		p.Deployments = []string{deployment}
		return platforms.put(tx, id, p)
	case !slices.Contains(p.Deployments, deployment):
		return server.Refuse(http.StatusForbidden,
			"The deployment “%s” of this course platform is not registered. "+
				"Whoever runs this Gramfold server can add it with “gramfold lti add”.", deployment)
	}
	return nil
}
