package lti

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"net/http"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
)

const (
	signingKeyName = "signing"
	keyBits        = 2048
	// messageLife is the most that Canvas allows an assertion.
	messageLife = 5 * time.Minute
)

// A signer holds the tool's own key, which is made when it is first needed.
type signer struct {
	store *bolt.Store
	mu    sync.Mutex
	held  *jose.JSONWebKey
}

func (s *signer) key() (*jose.JSONWebKey, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held != nil {
		return s.held, nil
	}
	private, err := s.loadOrMake()
	if err != nil {
		return nil, err
	}
	key := &jose.JSONWebKey{Key: private, Algorithm: string(jose.RS256), Use: "sig"}
	thumbprint, err := key.Thumbprint(crypto.SHA256)
	if err != nil {
		return nil, err
	}
	key.KeyID = base64.RawURLEncoding.EncodeToString(thumbprint)
	s.held = key
	return key, nil
}

func (s *signer) loadOrMake() (*rsa.PrivateKey, error) {
	stored, found, err := signingKeys.read(s.store, signingKeyName)
	if err != nil {
		return nil, err
	}
	if found {
		return x509.ParsePKCS1PrivateKey(stored)
	}
	private, err := rsa.GenerateKey(rand.Reader, keyBits)
	if err != nil {
		return nil, err
	}
	return private, s.store.Update(func(tx *bbolt.Tx) error {
		return signingKeys.put(tx, signingKeyName, x509.MarshalPKCS1PrivateKey(private))
	})
}

// sign returns a message from the tool as a platform's client, with more claims.
func (s *signer) sign(clientID, audience string, now time.Time, more map[string]any) (string, error) {
	key, err := s.key()
	if err != nil {
		return "", err
	}
	with, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: key}, new(jose.SignerOptions).WithType("JWT"))
	if err != nil {
		return "", err
	}
	return jwt.Signed(with).Claims(jwt.Claims{
		Issuer:   clientID,
		Audience: jwt.Audience{audience},
		ID:       rand.Text(),
		IssuedAt: jwt.NewNumericDate(now),
		Expiry:   jwt.NewNumericDate(now.Add(messageLife)),
	}).Claims(more).Serialize()
}

func (s *signer) publish(w http.ResponseWriter, _ *http.Request) error {
	key, err := s.key()
	if err != nil {
		return err
	}
	server.WriteJSON(w, http.StatusOK, jose.JSONWebKeySet{Keys: []jose.JSONWebKey{key.Public()}})
	return nil
}
