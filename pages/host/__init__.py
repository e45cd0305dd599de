"""The live app: everything that uses Streamlit."""
