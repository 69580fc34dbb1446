package bolt

import (
	"encoding/json"
	"fmt"

	"go.etcd.io/bbolt"
)

// Get reads a record. A nil bucket holds none.
func Get[T any, K ~string | ~[]byte](bucket *bbolt.Bucket, key K) (record T, found bool, err error) {
	if bucket == nil {
		return record, false, nil
	}
	held := bucket.Get([]byte(key))
	if held == nil {
		return record, false, nil
	}
	if err := json.Unmarshal(held, &record); err != nil {
		// The key is not named, since it may be a person's or stand for a secret.
		return record, false, fmt.Errorf("a stored %T cannot be read: %w", record, err)
	}
	return record, true, nil
}

// Put writes a record as JSON.
func Put[K ~string | ~[]byte](bucket *bbolt.Bucket, key K, record any) error {
	text, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return bucket.Put([]byte(key), text)
}
