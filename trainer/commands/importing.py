import click
@click.command()
def import_data_set(): pass
