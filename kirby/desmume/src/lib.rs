//! DeSmuME, compiled in as a console for framelab.
