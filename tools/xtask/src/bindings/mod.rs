pub fn generate() -> anyhow::Result<crate::tree::Generated> {
    anyhow::bail!("this task is not written yet")
}
