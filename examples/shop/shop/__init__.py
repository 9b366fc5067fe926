"""The backend of the Leaf & Kettle tea shop."""
