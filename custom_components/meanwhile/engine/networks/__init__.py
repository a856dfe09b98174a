"""Inference: the sync-LSTM, the BiLSTM and the skip-chain CRF."""
