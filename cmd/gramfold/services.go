package main

import (
	"context"
	"net/http"

	"github.com/gramfold/gramfold/web/server/bolt"
)

// services is all that works on one store.
type services struct {
	// operator holds the routes of the operator's commands, which the public never reaches.
	operator *http.ServeMux
	// workers run beside a server, until their context ends.
	workers []func(context.Context)
}

func newServices(_ *bolt.Store) (*services, error) {
	s := &services{operator: http.NewServeMux()}
	return s, nil
}

func logFailure(err error) { note("gramfold: %v", err) }
